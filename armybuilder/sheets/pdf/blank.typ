// An empty document. Enough of them push real ones out of Typst's memory.
