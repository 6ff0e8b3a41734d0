"""Makes PDFs of invented pages: set by Typst as a publisher would, or drawn word by word."""

import json
import math
import random
import re

import typst

_SETTINGS = (
    '#set page(paper: "a4", margin: 18mm, columns: {columns}, numbering: {numbering})\n#set text({size}pt)\n'
)
_FROM_JSON = """
#set par(spacing: 0.65em)
#show heading.where(level: 1): set text(1.25em)
#for part in json(bytes(sys.inputs.parts)) {
  if part.kind == "line" { par(part.text) }
  else if part.kind == "gap" { v(0.9em, weak: false) }
  else if part.kind == "page" { pagebreak(weak: true) }
  else if part.kind == "column" { colbreak() }
  else if part.kind == "heading" { heading(level: part.level, part.text) }
  else {
    let width = part.rows.first().len()
    set text(if width > 6 { 0.7em } else { 0.9em })
    block(breakable: false, table(columns: width, inset: 0.4em, stroke: 0.3pt, ..part.rows.flatten()))
  }
}
"""
COLUMN_BREAK = "<column>"
PAGE_BREAK = "<page>"


def typeset(source, columns=1, size=10, numbered=False, **inputs):
    """From Typst's markup."""
    settings = _SETTINGS.format(columns=columns, size=size, numbering='"1"' if numbered else "none")
    return typst.compile((settings + source).encode(), ignore_system_fonts=True, sys_inputs=inputs)


def book_pdf(text, columns=1, size=10, numbered=False):
    """From plain text or simple Markdown: "#" makes a heading, and tabs or bars make a table.

    A line may also be COLUMN_BREAK or PAGE_BREAK.
    """
    parts = []
    for line in re.sub(r"\*+(?=\S)|(?<=\S)\*+", "", text).splitlines():
        if re.fullmatch(r"\|[-:| ]+", line) and "--" in line:
            continue
        if line.startswith("|") or "\t" in line:
            cells = line.strip()[1:-1].split("|") if line.startswith("|") else line.split("\t")
            if not parts or parts[-1]["kind"] != "table":
                parts.append({"kind": "table", "rows": []})
            rows = parts[-1]["rows"]
            rows.append([cell.strip() for cell in cells])
            width = max(map(len, rows))
            rows[:] = [row + [""] * (width - len(row)) for row in rows]
        elif heading := re.match(r"(#+) (.*)", line):
            parts.append({"kind": "heading", "level": min(len(heading[1]), 2), "text": heading[2]})
        else:
            kind = {"": "gap", COLUMN_BREAK: "column", PAGE_BREAK: "page"}.get(line.strip(), "line")
            parts.append({"kind": kind, "text": line.strip()})
    return typeset(_FROM_JSON, columns, size, numbered, parts=json.dumps(parts))


def long_book(pages):
    """The text of that many full pages, if set in two columns of 8-point type. Each has six units."""
    chance = random.Random(1)
    words = "the a of and column river patrol held crossed before winter supply bridge under with their road"
    lines = []
    for number in range(1, 6 * pages + 1):
        prose = " ".join(chance.choices(words.split(), k=70)).capitalize()
        lines += [
            f"## Ferry Guard {number} - {chance.randrange(40, 200, 5)} points",
            "Type: Infantry",
            "Composition: 1 Warden and 4 Guards",
            f"Equipment: Carbine Mk {number}, Knives",
            f"{prose}.",
            "Model\tMove\tAim\tFight\tArmour\tNerve",
            f'Warden\t5"\t3+\t{chance.randint(2, 5)}\t5+\t8',
            f'Guard\t5"\t4+\t{chance.randint(1, 4)}\t5+\t7',
            "",
            "Options:",
            "- Add up to 5 more Guards for +10 points each.",
            "- The Warden may replace his Knives with a Boat Hook for +3 points.",
            "Weapon\tRange\tDamage\tTraits",
            f'Carbine Mk {number}\t{chance.randint(12, 30)}"\tD6+1\tAuto, Piercing/1',
        ]
        if number % 3 == 0 and number < 6 * pages:
            lines.append(COLUMN_BREAK if number % 6 else PAGE_BREAK)
    return "\n".join(lines)


def shown(text, x, y, size=10, turn=0, invisible=False):
    """Draws text in Helvetica on an A4 page. `y` is from the top, and `turn` in degrees, anticlockwise."""
    cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
    escaped = re.sub(r"[()\\]", r"\\\g<0>", text)
    place = f"{cos:.5f} {sin:.5f} {-sin:.5f} {cos:.5f} {x:.2f} {842 - y:.2f}"
    return f"BT /F {size} Tf {3 if invisible else 0} Tr {place} Tm ({escaped}) Tj ET\n"


PICTURE = "q 595 0 0 842 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 /F /AHx ID EE> EI Q\n"


def drawn_pdf(*pages, page_keys="/MediaBox [0 0 595 842]", trailer_keys=""):
    """From each page's drawing commands, such as `shown` and PICTURE give."""
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Count {len(pages)} /Kids [{kids}] >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
    ]
    for page in pages:
        contents = f"/Resources << /Font << /F 3 0 R >> >> /Contents {len(objects) + 2} 0 R"
        objects.append(f"<< /Type /Page /Parent 2 0 R {page_keys} {contents} >>")
        objects.append(f"<< /Length {len(page)} >>\nstream\n{page}\nendstream")
    file, index = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        index += f"{len(file):010} 00000 n \n"
        file += f"{number} 0 obj\n{body}\nendobj\n"
    trailer = (
        f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R {trailer_keys} >>\nstartxref\n{len(file)}\n%%EOF\n"
    )
    return f"{file}xref\n0 {len(objects) + 1}\n{index}{trailer}".encode("cp1252")


def scanned_pdf(pages=1):
    """Pictures, with no text."""
    return drawn_pdf(*[PICTURE] * pages)


def locked_pdf():
    """No password opens it, the empty one included."""
    lock = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -44 /O <{'1f' * 32}> /U <{'2e' * 32}> >>"
    return drawn_pdf(shown("Secret", 50, 50), trailer_keys=f"{lock} /ID [<00> <00>]")
