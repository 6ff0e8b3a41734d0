from argparse import Namespace

from django.core.management import execute_from_command_line


def run(options: Namespace) -> int:
    execute_from_command_line(["armybuilder manage", *options.arguments])
    return 0
