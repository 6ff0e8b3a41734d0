# What djlint's formatter cannot put right, or may put wrong.
- rule:
    name: A001
    message: Line is longer than 160 characters.
    flags: re.M
    patterns:
      - ^.{161}
- rule:
    name: A002
    message: A prose element shows its line breaks, so its text must start on its tag's line.
    flags: re.M
    patterns:
      - class="(?:[^"]* )?prose[ "][^>]*>$
