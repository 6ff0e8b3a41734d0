// The first pages of `pages.pdf`, each at its own size, to be exported as pictures.
#set page(width: auto, height: auto, margin: 0pt)
#for number in range(json(bytes(sys.inputs.sheet)).count) { page(image("pages.pdf", page: number + 1)) }
