"""The Sheet as one HTML file that needs nothing beside it."""

import base64

from django.template.loader import render_to_string

from armybuilder.qr import qr_svg
from armybuilder.sheets.assets import HEADING_FONT, STATIC, symbol_sprite
from armybuilder.sheets.sheet import Sheet


def as_html(sheet: Sheet) -> str:
    font = base64.b64encode(HEADING_FONT.read_bytes()).decode()
    styles = "\n".join((STATIC / "css" / name).read_text("utf-8") for name in ("base.css", "sheet.css"))
    context = {
        "sheet": sheet,
        "styles": styles.replace(f"../fonts/{HEADING_FONT.name}", f"data:font/ttf;base64,{font}"),
        "sprite": symbol_sprite(),
        "qr": qr_svg(sheet.link) if sheet.link else "",
    }
    return render_to_string("sheets/standalone.html", context)
