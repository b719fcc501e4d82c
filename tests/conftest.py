import uuid

import pytest
from hypothesis import HealthCheck, settings

from explorer.course.catalogue import load_course
from explorer.mdp.work import one_blas_thread
from explorer.store.database import open_folder, open_postgresql
from tests.services import Postgres

one_blas_thread()  # As in the server. The learning labs would round differently, and then diverge.
# No deadline, since the first example may have to compile the solver.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def course():
    return load_course()


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture(params=["sqlite", "postgresql"])
def empty_store(request, tmp_path):
    """Makes as many as a test asks for."""
    stores = []

    def make():
        if request.param == "sqlite":
            stores.append(open_folder(tmp_path / uuid.uuid4().hex))
        else:
            stores.append(open_postgresql(request.getfixturevalue("postgres").new_database()))
        return stores[-1]

    yield make
    for store in stores:
        store.close()
