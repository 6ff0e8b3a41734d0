from functools import cache

import pytest

from tests.hosting.sites import POSTGRES, Site

ON_POSTGRES = bool(POSTGRES)
needs_postgres = pytest.mark.skipif(
    not POSTGRES, reason="needs DATABASE_URL: try .ci/with-postgres make test"
)
sqlite_only = pytest.mark.skipif(ON_POSTGRES, reason="the run on SQLite covers it")


@pytest.fixture(scope="session")
def fresh_site(tmp_path_factory):
    """A site that has been set up and never used. Copying it is much faster than migrating."""
    made = []

    @cache
    def get(is_postgres):
        made.append(Site(tmp_path_factory.mktemp("fresh") / "home", is_postgres))
        made[-1].run("manage", "version")
        return made[-1]

    yield get
    for site in made:
        site.close()


@pytest.fixture
def new_site(tmp_path, fresh_site):
    """Makes sites, by default on the kind of database that this run of the tests uses."""
    made = []

    def make(is_postgres=ON_POSTGRES, is_set_up=True):
        like = fresh_site(is_postgres) if is_set_up else None
        made.append(Site(tmp_path / f"site{len(made)}", is_postgres, like))
        return made[-1]

    yield make
    for site in made:
        site.close()
