from argparse import Namespace
from contextlib import nullcontext

from django.db import transaction

from armybuilder.hosting.tidying import tidy


def run(options: Namespace) -> int:
    # A real run takes many short transactions, so that it never holds edits up for long.
    with transaction.atomic() if options.dry_run else nullcontext():
        removed = tidy()
        if options.dry_run:
            transaction.set_rollback(True)
    for what, count in removed.items():
        print(f"{what}: {count:,}")
    if options.dry_run:
        print("This was a dry run, so nothing was deleted.")
    return 0
