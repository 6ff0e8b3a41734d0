# djlint's formatter cannot shorten every line, so the linter says which are left.
- rule:
    name: A001
    message: Line is longer than 160 characters.
    flags: re.M
    patterns:
      - ^.{161}
