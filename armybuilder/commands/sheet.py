from argparse import Namespace

from armybuilder.commands.files import read_data, read_list, write_result
from armybuilder.sheets.choices import Choices
from armybuilder.sheets.html import as_html
from armybuilder.sheets.sheet import make_sheet
from armybuilder.sheets.text import as_markdown, as_text

RENDERERS = {"text": as_text, "markdown": as_markdown, "html": as_html}


def run(options: Namespace) -> int:
    choices = Choices(
        paper=options.paper,
        rules=not options.no_rules,
        ink_saving=options.ink_saving,
        cards=options.cards,
        opponent=options.opponent,
    )
    sheet = make_sheet(read_list(options.list, read_data(options.data)).evaluate(), choices)
    write_result(RENDERERS[options.format](sheet), options.output)
    return 0
