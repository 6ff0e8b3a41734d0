#!/usr/bin/env python
import os
import sys

from django.core.management import execute_from_command_line

from catalog.formats.bad_input import BadInputError

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "armybuilder.settings")
    try:
        execute_from_command_line(sys.argv)
    except BadInputError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
