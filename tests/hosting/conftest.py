import sys

import pytest

from tests.hosting.sites import ON_POSTGRES

needs_postgres = pytest.mark.skipif(
    not ON_POSTGRES, reason="needs DATABASE_URL: try .ci/with-postgres make test-all"
)
sqlite_only = pytest.mark.skipif(ON_POSTGRES, reason="the run on SQLite covers it")
# Windows has no modes of files, and ends a process with no signal that it could act on.
ON_POSIX = sys.platform != "win32"
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="finds processes in /proc")
