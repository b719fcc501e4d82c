"""A form that was opened before someone else's change never overwrites that change."""

import pytest

from tests.harness import Host
from tests.people import Person, in_days

FORMS = {
    "override": (
        "{record}",
        "{record}",
        {"exercise": "shelf", "points": "7"},
        {"points": "", "note": "Hello"},
    ),
    "extension": ("{record}", "{record}/extension", {"due": in_days(9)}, {"due": "", "extra_attempts": "1"}),
    "details": (
        "{student}",
        "{student}",
        {"name": "Ada E", "sections": "A\nB"},
        {"sections": "", "login": "ada"},
    ),
    "settings": ("settings", "settings", {"title": "Renamed", "time_zone": "UTC"}, {"title": "Other"}),
    "enrolment": ("", "enrolment", {"enrolment": "closed"}, {"enrolment": "roster"}),
    "assignment": (
        "{assignment}",
        "{assignment}",
        {"title": "Set", "exercises": ["shelf"], "due": in_days(9)},
        {"due": in_days(8)},
    ),
}
"""By name: the page, the form's address, the first change, and what the second changes of that."""


@pytest.fixture(scope="module")
def instructor():
    with Host() as host:
        yield Person(host.port).welcome(host.first_link)


@pytest.fixture
def room(instructor, request):
    created = instructor.found(request.node.name)
    student, number = (
        created.student("Ada Example"),
        created.assign("Set", "shelf", attempts="2", points={"shelf": "10"}),
    )
    created.paths = {
        "record": f"grades/{number}/{student.id}",
        "student": f"students/{student.id}",
        "assignment": f"assignments/{number}",
    }
    return created


@pytest.mark.parametrize("name", FORMS)
def test_a_stale_form_is_refused(room, name):
    page, address, first, second = FORMS[name]
    page, address = f"{room.path}/{page.format(**room.paths)}".rstrip("/"), address.format(**room.paths)
    first = first | {"seen": room.instructor.do(page).find_version(address)}
    room.do(address, first)
    room.do(address, first)  # Sending the same again is harmless.
    saved = room.instructor.do(page).text
    refusal = room.instructor.ask(f"{room.path}/{address}", first | second)
    assert (refusal.status, "changed" in refusal.json["error"]) == (409, True)
    assert room.instructor.do(page).text == saved
    room.do(address, first | second | {"seen": room.instructor.do(page).find_version(address)})
    assert room.instructor.do(page).text != saved


def test_a_comment_is_logged_as_a_comment(room):
    record = room.paths["record"]
    for points, note in [("", "First"), ("7", "First"), ("7", "Second"), ("", "Second")]:
        words = room.submit_form(record, record, exercise="shelf", points=points, note=note).words
    log = ["commented, “First”", "gave 7 of 10, “First”", "commented, “Second”", "removed the override"]
    assert [words.index(entry) for entry in log] == sorted(words.index(entry) for entry in log)
    assert words.count("removed the override") == 1


def test_an_override_typed_for_other_points_is_refused(room):
    record, assignment = room.paths["record"], room.paths["assignment"]
    seen = room.submit_form(record, record, exercise="shelf", points="8").find_version(record)
    room.submit_form(
        assignment, assignment, title="Set", exercises=["shelf"], points={"shelf": "20"}, due=in_days(7)
    )
    form = {"exercise": "shelf", "points": "8", "note": "Only a comment.", "seen": seen}
    assert room.instructor.ask(f"{room.path}/{record}", form).status == 409


def test_a_roster_does_not_reopen_a_closed_class(room):
    room.submit_form("", "enrolment", enrolment="closed")
    room.import_roster(b"Name\nBo Sample", only=True)
    assert 'value="closed" selected' in room.instructor.do(room.path).text
