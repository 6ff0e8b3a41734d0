// The first pages of another PDF, each at its own size, to be exported as pictures.
#import "pages.typ": other-pdf
#set page(width: auto, height: auto, margin: 0pt)
#for number in range(json(bytes(sys.inputs.sheet)).count) { page(image(other-pdf, page: number + 1)) }
