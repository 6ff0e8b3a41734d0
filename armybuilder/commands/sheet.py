from argparse import Namespace
from dataclasses import replace

from armybuilder.commands.files import read_data, read_list, write_result
from armybuilder.sheets.html import as_html
from armybuilder.sheets.sheet import make_sheet
from armybuilder.sheets.text import as_markdown, as_text
from catalog.rules.changes import without_secrets

RENDERERS = {"text": as_text, "markdown": as_markdown, "html": as_html}


def run(options: Namespace) -> int:
    opened = read_list(options.list, read_data(options.data))
    if options.opponent:
        opened = replace(opened, army=without_secrets(opened.army))
    write_result(RENDERERS[options.format](make_sheet(opened.evaluate())), options.output)
    return 0
