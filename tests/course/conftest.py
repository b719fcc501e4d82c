import pytest


@pytest.fixture
def new_store(empty_store):
    def make():
        store = empty_store()
        store.first_learner()
        return store

    return make


@pytest.fixture
def store(new_store):
    return new_store()


@pytest.fixture
def notebook(store):
    with store.writing(store.first_learner()) as opened:
        yield opened
