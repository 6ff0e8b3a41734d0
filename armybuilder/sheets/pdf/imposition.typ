// Lays the pages of another PDF out four to a sheet, with cut marks. The same four fit A4 and Letter.
#import "pages.typ": other-pdf
#let sheet = json(bytes(sys.inputs.sheet))
#let (width, height) = (94mm, 124mm)
#let (across, down) = (2, 2)
#let (gap, mark) = (1mm, 3.5mm)

#set document(title: sheet.name)
#set text(font: "Libertinus Serif", size: 7.5pt, fill: luma(25%), ligatures: false)
#set page(paper: sheet.paper, margin: 0pt)
#set line(stroke: 0.4pt)

#let words-of(card) = {
  let index = sheet.last_pages.position(last => last >= card)
  let is-first = card == 1 or card - 1 in sheet.last_pages
  if is-first and index != none { sheet.words.at(index) } else { "The card before this one, continued." }
}

#let papers = range(1, sheet.count + 1).chunks(across * down)
#for (number, cards) in papers.enumerate(start: 1) {
  pagebreak(weak: true)
  place(center + horizon, dy: -2mm, block(width: across * width, height: down * height, {
    set align(left + top)
    for (index, card) in cards.enumerate() {
      let (x, y) = (calc.rem(index, across) * width, calc.quo(index, across) * height)
      place(top + left, dx: x, dy: y, image(other-pdf, page: card, width: width, alt: words-of(card)))
    }
    for x in range(across + 1) {
      for y in (-gap - mark, down * height + gap) { place(top + left, line(start: (x * width, y), angle: 90deg, length: mark)) }
    }
    for y in range(down + 1) {
      for x in (-gap - mark, across * width + gap) { place(top + left, line(start: (x, y * height), length: mark)) }
    }
    // A cross in the middle guides the second cut, once the first has taken the marks away.
    place(top + left, line(start: (width - 1.5mm, height), length: 3mm))
    place(top + left, line(start: (width, height - 1.5mm), angle: 90deg, length: 3mm))
    let pages = "page " + str(number) + " of " + str(papers.len())
    place(top + left, dy: down * height + 6mm, grid(columns: (1fr, auto), sheet.game + ". " + sheet.notice + " " + sheet.warning, pages))
  }))
}
#place(context [#metadata(counter(page).final().first())<page-count>])
