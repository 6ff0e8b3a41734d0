import pytest

from tests.hosting.sites import ON_POSTGRES

needs_postgres = pytest.mark.skipif(
    not ON_POSTGRES, reason="needs DATABASE_URL: try .ci/with-postgres make test-all"
)
sqlite_only = pytest.mark.skipif(ON_POSTGRES, reason="the run on SQLite covers it")
