"""The site, and what players make."""

import catalog  # noqa: F401  # It keeps this package's released names working too.
