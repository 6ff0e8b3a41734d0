"""The Sheet as one HTML file that needs nothing beside it."""

import base64

from django.conf import settings
from django.template.loader import render_to_string

from armybuilder.sheets.sheet import Sheet


def as_html(sheet: Sheet) -> str:
    static = settings.ASSETS / "static"
    font = base64.b64encode((static / "fonts" / "Oswald-Medium.ttf").read_bytes()).decode()
    styles = "\n".join(
        (static / "css" / name).read_text("utf-8") for name in ("base.css", "tables.css", "sheet.css")
    )
    styles = styles.replace("../fonts/Oswald-Medium.ttf", f"data:font/ttf;base64,{font}")
    return render_to_string(
        "sheets/standalone.html", {"sheet": sheet, "styles": styles, "is_standalone": True}
    )
