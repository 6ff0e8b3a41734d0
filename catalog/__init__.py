"""What the games say."""

from catalog import old_names

old_names.install()
