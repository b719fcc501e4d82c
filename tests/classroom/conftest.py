import pytest

from tests.classroom.term import Term


@pytest.fixture
def term(empty_store):
    return Term(empty_store())
