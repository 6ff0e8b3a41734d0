// Another PDF, which comes as pieces of text with a character for each byte.
#let other-pdf = json(bytes(sys.inputs.pages)).map(piece => bytes(piece.codepoints().map(str.to-unicode))).join()
