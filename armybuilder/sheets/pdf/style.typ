// Type, colour and the small pieces of a sheet. Everything in `sheet` is data, and is never evaluated.
#let sheet = json(bytes(sys.inputs.sheet))
#let lean = sheet.ink_saving

#let ink = if lean { black } else { rgb("#1c1e14") }
#let muted = if lean { luma(25%) } else { rgb("#4f4e3d") }
#let olive = if lean { black } else { rgb("#343c1b") }
#let signal = if lean { black } else { rgb("#a8340e") }
#let tint = if lean { none } else { rgb("#ece6d3") }
#let on-band = if lean { black } else { white }
#let hairline = 0.4pt + if lean { luma(65%) } else { rgb("#c2b99d") }
#let frame = 0.6pt + olive

// Nothing is set smaller than this.
#let least = 7pt

#let body-type(size, body) = {
  set document(title: sheet.name)
  set text(font: "Libertinus Serif", size: size, fill: ink, ligatures: false, overhang: false, number-width: "tabular")
  set par(leading: 0.48em, spacing: 0.62em, linebreaks: "simple")
  set block(spacing: 0.62em)
  body
}

#let display = text.with(font: ("Oswald", "Libertinus Serif"), weight: 500)
#let caption(words) = display(size: 7.5pt, tracking: 0.06em, fill: muted, upper(words))
#let bold = text.with(weight: "bold")
#let aside = text.with(size: 7.8pt, fill: muted, weight: "regular")
#let unknown = text.with(style: "italic", fill: muted)
#let tag(words, colour: muted) = box(
  stroke: 0.4pt + colour, radius: 1pt, inset: (x: 1.6pt), outset: (y: 1.6pt),
  text(size: least, weight: "regular", fill: colour, words),
)
#let reading = tag("reading")
// Not `par`, which would drop a table from the words.
#let term(name, words) = parbreak() + if name == "" { words } else { bold(name + ":") + " " + words } + parbreak()

// A rule's text or a stat's value, as `words.py` gives it.
#let styled(words) = if type(words) == str { words } else {
  for piece in words {
    if "rows" in piece {
      let (head, ..body) = piece.rows.map(row => row.map(styled))
      block(grid(
        columns: head.len(), align: left, inset: (x: 3pt, y: 0.32em), stroke: (bottom: hairline),
        grid.header(..head.map(bold)), ..body.flatten(),
      ))
    } else {
      set text(weight: "bold") if "bold" in piece
      set text(style: "italic") if "italic" in piece
      if "small_caps" in piece { smallcaps(piece.span) } else { piece.span }
    }
  }
}

// For a running head, which has one line. The whole name is on the first page.
#let shortened(words, most) = {
  let letters = words.clusters()
  if letters.len() > most { letters.slice(0, most).join() + "…" } else { words }
}
