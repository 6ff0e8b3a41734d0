// Each card as a page of its own, so that long text runs on. `imposition.typ` puts them on the paper.
#import "style.typ": *
#import "unit.typ": *

#show: body-type.with(8.5pt)
#set page(width: 94mm, height: 124mm, margin: (x: 4mm, top: 4mm, bottom: 8mm), footer-descent: 1.8mm, footer: {
  set text(size: least, fill: muted)
  let name = shortened(sheet.name, 24) + if sheet.opponent { " · Opponent's copy" }
  block(stroke: (top: hairline), inset: (top: 3pt), grid(columns: (1fr, auto), name, sheet.revision))
})

#for (index, unit) in sheet.cards.enumerate() {
  pagebreak(weak: true)
  running(unit, label("card-" + str(index)), narrow: true, {
    // Where the rules follow in full, their names need no line of their own.
    unit-body(unit + if unit.rule_texts != none { (rules: "") }, 8pt, narrow: true)
    if unit.rule_texts != none {
      set text(size: 8pt)
      set par(spacing: 0.85em)
      for rule in unit.rule_texts.texts { term(rule.name, rule.text + if rule.reading { " " + reading }) }
      rule-names(unit.rule_texts)
    }
  })
}
#if sheet.cards == () { unknown("This list has no units, so it has no cards.") }
#place(context [#metadata(counter(page).final().first())<page-count>])
