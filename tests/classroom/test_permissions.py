"""Every address of the class server, asked for by everyone who should be refused."""

import asyncio
import re
from contextlib import closing
from types import SimpleNamespace

import pytest
from tornado.httpclient import HTTPClientError

from explorer.classroom.school import Database
from explorer.classroom.versions import compute_version
from explorer.ui.classroom.routes import CLASS_ROUTES
from tests.classroom.term import all_rows
from tests.harness import Host
from tests.people import PASSWORD, Person, in_days
from tests.sockets import Listener, connect, shows, token_of

OPEN_TO_ALL = {"/sign-in", "/sign-out", "/join", "/join/<code>", "/welcome/<token>"}
FOR_ANY_ACCOUNT = {("/class", "GET"), ("/account", "GET"), ("/account", "POST")}
FOR_ANY_INSTRUCTOR = {("/class", "POST"), ("/class/names", "GET"), ("/class/invite", "POST")}
FOR_STUDENTS = {"/assignments/<assignment_id>/<name>", "/polls/<poll_id>"}
ACTIONS = [
    (route.address, method)
    for route in CLASS_ROUTES
    for method in route.views
    if method != "HEAD" and route.address not in OPEN_TO_ALL and (route.address, method) != ("/class", "GET")
]
MARKUP = '<i id="x">"&'


@pytest.fixture(scope="module")
def scene(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    with Host(data_dir=folder) as host, closing(Database(folder, None).open()) as store:
        instructor = Person(host.port).welcome(host.first_link, f"Teacher {MARKUP}")
        ours, theirs = instructor.found(f"Ours {MARKUP}"), instructor.colleague("Rival").found("Theirs")
        student = ours.student(f"Secretive {MARKUP}")
        ours.import_roster(f"Name,Section\nUnclaimed <i id=x>,{MARKUP}".encode())
        assignment = ours.assign(f"Set {MARKUP}", "shelf")
        sheet = student.do(f"assignments/{assignment}/shelf").sheet
        student.do(
            f"assignments/{assignment}/shelf", {"action": "submit", "sheet": sheet, "entered": [["1"], ["2"]]}
        )
        record = f"grades/{assignment}/{student.id}"
        ours.submit_form(record, record, exercise="shelf", points="1", note=MARKUP)
        poll = ours.poll(prompt="own", ask=MARKUP, options=f"*{MARKUP}\nOther")
        classmate = ours.student("Class Mate")
        classmate.do(f"assignments/{assignment}/shelf")
        yield SimpleNamespace(
            host=host,
            store=store,
            ours=ours,
            theirs=theirs,
            student=student,
            classmate=classmate,
            outsider=theirs.student("Out Sider"),
            ids={"class_id": 1, "student_id": student.id, "assignment_id": assignment, "poll_id": poll},
            sheet=sheet,
        )
    assert "Traceback" not in "".join(host.output)


def filled(address, scene, **others):
    parts = scene.ids | {"name": "shelf", "token": "0" * 32} | others
    return re.sub(r"<(\w+)>", lambda name: str(parts[name[1]]), address)[1:]


def body_for(address, scene):
    """One that the right person could send."""
    if address.endswith("roster"):
        return b"Name\nSmuggled In"
    doomed = "Secretive" if "students" in address else "Set" if "assignments" in address else "Ours"
    body = {"name": f"{doomed} {MARKUP}", "title": "Taken over", "time_zone": "UTC", "enrolment": "closed"}
    body |= {"account": 1, "other": scene.student.id + 1, "exercises": ["shelf"], "due": in_days(20)}
    body |= {"prompt": "safe", "phase": "closed", "leader": "a" * 32, "link": "", "takes_over": True}
    body |= {"old": PASSWORD, "password": "another password", "action": "submit", "sheet": scene.sheet}
    body |= {"exercise": "shelf", "points": "5"} if "grades" in address else {}
    body |= {"seen": compute_version(None), "regrade_id": 1} | (
        {"action": "keep"} if "regrade" in address else {}
    )
    return body | {"entered": [["0"]] if "polls" in address else [["5"], ["6"]]}


@pytest.mark.parametrize(("address", "method"), ACTIONS)
def test_the_wrong_people_are_refused_and_change_nothing(scene, address, method):
    visitor, guest, rival = Person(scene.host.port), Person(scene.host.port), scene.theirs.instructor
    guest.do("practise/chain")
    refused = [(visitor, (303, 401)), (guest, (303, 401))]
    if address in FOR_STUDENTS:
        refused += [(scene.outsider, (404,)), (rival, (403,)), (scene.ours.instructor, (403,))]
        refused += [(scene.classmate, (409,))] * (method == "POST" and "assignments" in address)
    elif (address, method) not in FOR_ANY_ACCOUNT:
        refused += [(who, (403,)) for who in (scene.student, scene.classmate, scene.outsider)]
        refused += [(rival, (404,))] * ((address, method) not in FOR_ANY_INSTRUCTOR)
    tries = [(who, filled(address, scene), statuses) for who, statuses in refused]
    if "<class_id>" in address and address.count("_id>") > 1:
        tries.append((rival, filled(address, scene, class_id=2), (404,)))
    before = all_rows(scene.store)
    for who, path, statuses in tries:
        answer = who.ask(path, body_for(address, scene) if method == "POST" else None)
        assert answer.status in statuses, (path, answer.words[-200:])
        assert who is scene.student or "Secretive" not in answer.text
    assert all_rows(scene.store) == before


@pytest.mark.parametrize("page", ["grades", "grades/export", "misconceptions"])
def test_a_query_reaches_no_other_class(scene, page):
    assert scene.theirs.instructor.ask(f"{scene.theirs.path}/{page}?assignment=1").status == 404


def test_typed_text_stays_text_on_every_page(scene):
    pages = [(scene.student, path) for path in ("class", "assignments/1/shelf", "practise/shelf", "progress")]
    pages += [(Person(scene.host.port), f"join/{scene.ours.code}"), (scene.ours.instructor, "class")]
    for address, method in ACTIONS:
        if method == "GET" and "<class_id>" in address and not address.endswith(("export", "next")):
            pages.append(
                (scene.ours.instructor, filled(address, scene) + "?q=%3Ci+id&ask=%3Ci+id&options=%3Ci+id")
            )
    texts = [who.do(path).text for who, path in pages] + [
        scene.ours.do("roster", b"Name,<i id\n<i id,1").text
    ]
    assert not any("<i id" in text for text in texts)
    assert sum("&lt;i id" in text for text in texts) >= len(texts) - 1


def test_an_open_assignments_key_is_sent_nowhere(scene):
    visitor = Person(scene.host.port)
    for who in (visitor, scene.student):
        assert "data-sheet" not in who.do("practise/shelf").text
        assert who.ask("practise/shelf", {"action": "solution", "sheet": scene.sheet}).status == 403
    for action in ("solution", "another", "assess"):
        assert (
            scene.student.ask("assignments/1/shelf", {"action": action, "sheet": scene.sheet}).status == 403
        )
    for path in ("assignments/1/shelf", "practise/shelf/history", "progress/export"):
        assert not re.search('Worked solution|class="model"|"seed"', scene.student.do(path).text)
    assert "data-sheet" in scene.outsider.do("practise/shelf").text


def test_a_polls_truth_is_sent_only_when_it_is_revealed(scene):
    async def heard():
        listener, pages = await Listener.open(scene.host.port, scene.outsider.cookie, "poll"), []
        poll = scene.theirs.poll(prompt="p_min")
        for phase in ("open", "closed", "revealed"):
            scene.theirs.do(f"polls/{poll}", {"phase": phase})
            room = await listener.until(
                lambda room, phase=phase: room.get("poll") == {"id": poll, "phase": phase}
            )
            pages += [room["pollPage"], scene.outsider.do("class").text]
        return pages

    assert [bool(re.search(r"3\.0[23]", page)) for page in asyncio.run(heard())] == [False] * 4 + [True] * 2


def test_only_a_classs_students_hear_its_lecture(scene):
    async def listen():
        scene.ours.do("lecture", {"leader": "a" * 32, "link": "penalty=5", "takes_over": True})
        member, outsider, visitor = [
            await Listener.open(scene.host.port, cookie)
            for cookie in (scene.classmate.cookie, scene.outsider.cookie, "")
        ]
        await member.until(shows(penalty="5"))
        assert (await outsider.until(lambda room: "lecture" in room))["frame"] is None
        with pytest.raises(ConnectionError, match="4401"):
            await visitor.until(bool)

    asyncio.run(listen())


@pytest.mark.parametrize("origin", ["http://other.example", "http://127.0.0.1:1", "null"])
def test_other_sites_can_neither_post_nor_open_a_websocket(scene, origin):
    instructor, port = scene.ours.instructor, scene.host.port
    assert instructor.ask("class/invite", {}, Origin=origin).status == 403
    assert instructor.ask("class/invite", {}, Content_Type="text/plain").status == 403

    async def opening(path, **options):
        with pytest.raises(HTTPClientError, match="403"):
            await connect(port, path, scene.student.cookie, origin, **options)

    asyncio.run(opening("live"))
    asyncio.run(opening("ws", subprotocols=["bokeh", token_of(instructor.do("").text)]))
