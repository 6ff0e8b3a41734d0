// Each card as a page of its own, so that long text runs on. `imposition.typ` puts them on the paper.
#import "style.typ": *
#import "unit.typ": *

#show: body-type.with(8.5pt)
#set page(width: 94mm, height: 124mm, margin: (x: 4mm, top: 4mm, bottom: 8mm), footer-descent: 1.8mm, footer: context {
  set text(size: least, fill: muted)
  let name = shortened(sheet.name, 24) + if sheet.opponent { " · Opponent's copy" }
  let is-last = sheet.cards == () or query(<last-card>).any(end => end.location().page() == here().page())
  let after = if is-last { sheet.revision } else { bold("More on the next card") }
  block(stroke: (top: hairline), inset: (top: 3pt), grid(columns: (1fr, auto), name, after))
})

// What is left of a card is ruled, for notes.
#let ruling = block(width: 100%, height: 1fr, spacing: 0pt, inset: (x: 3pt), layout(room => {
  let (pitch, head) = (7mm, 5mm)
  let count = calc.floor((room.height - head - 2mm) / pitch)
  if count >= 2 {
    place(dy: 3mm, caption("Notes"))
    for row in range(1, count + 1) { place(dy: head + row * pitch, line(length: 100%, stroke: hairline)) }
  }
}))

#for (index, unit) in sheet.cards.enumerate() {
  pagebreak(weak: true)
  running(unit, label("card-" + str(index)), narrow: true, {
    // Where the rules follow in full, their names need no line of their own.
    unit-body(unit + if unit.rule_texts != none { (rules: "") }, 8pt, narrow: true)
    if unit.rule_texts != none {
      set text(size: 8pt)
      set par(spacing: 0.85em)
      for rule in unit.rule_texts.texts {
        let words = term(rule.name, styled(rule.text) + if rule.reading { " " + reading })
        // A rule of a few lines stays on one card.
        block(spacing: 0.85em, breakable: rule.length > 400 or rule.lines > 1, words)
      }
      rule-names(unit.rule_texts)
    }
    place[#metadata(none)<last-card>]
  })
  ruling
}
#if sheet.cards == () { unknown("This list has no units, so it has no cards.") }
#place(context [#metadata(counter(page).final().first())<page-count>])
