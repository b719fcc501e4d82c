from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from argon2 import extract_parameters

from explorer import InputError
from explorer.classroom import classes, joining, lectures, links, sessions, students
from explorer.classroom.access import Forbidden, SignInNeeded
from explorer.classroom.school import School
from explorer.errors import NotFound
from explorer.store.class_records import Details
from tests.course.samples import NOW
from tests.people import PASSWORD

ROSTER = 'Name,Student ID,Email\n"Zhang, Wei",1001,wz1@example.edu\n"Zhang, Wei",1002,wz2@example.edu\n'


def sign_in(term, name, password=PASSWORD, **more):
    return sessions.sign_in(term.caller(), name, password, stay=False, **more)


def is_signed_in(term, who):
    with suppress(SignInNeeded), term.caller(who).signed_in():
        return True
    return False


def at_once(work, count=6):
    """The results of those that were not refused."""

    def attempt(i):
        with suppress(InputError):
            return work(i)

    with ThreadPoolExecutor(count) as threads:
        return [result for result in threads.map(attempt, range(count)) if result]


def test_the_first_links_make_one_instructor_between_them(term, empty_store):
    term.school = School(term.school.course, empty_store(), "secret")
    tokens = [links.first_link(term.school, NOW) for _ in range(2)]
    made = at_once(lambda i: links.accept(term.caller(), tokens[i % 2], f"Name {i}", PASSWORD, stay=False))
    assert len(made) == 1
    assert links.first_link(term.school, NOW) is None


def test_the_database_holds_no_password_and_no_token(term):
    student = term.join("Ada Example")
    link = term.teach(links.invite_to_teach)
    assert not any(secret in str(term.rows()) for secret in (PASSWORD, student.token, link))
    assert extract_parameters(student.account.password_hash).type.name == "ID"


def test_a_name_signs_in_however_it_is_typed(term):
    student = term.join("  José   Müller\u200b")
    assert student.account.name == "José Müller"
    assert {sign_in(term, name).account.id for name in ("muller, JOSE", "Jose\u0301 Müller")} == {
        student.account.id
    }
    with pytest.raises(InputError, match="joined this class already"):
        term.join("Müller José")


def test_a_code_is_read_as_typed_and_a_closed_class_refuses(term):
    code = term.class_.code
    joining.join(term.caller(), f" {code[:4].lower()} – {code[4:]}", "Ada Example", PASSWORD, stay=False)
    term.teach(classes.set_enrolment, "closed")
    with pytest.raises(Forbidden):
        term.join("Late Comer")
    assert sign_in(term, "Ada Example").account.class_id == term.class_.id
    term.teach(classes.renew_code)
    with pytest.raises(NotFound):
        term.join("Late Comer")


@pytest.mark.parametrize("password", ["short", "x" * 201, "Password", "aaaaaaaaaa", "example ada"])
def test_poor_passwords_are_refused(term, password):
    with pytest.raises(InputError, match="password"):
        term.join("Ada Example", password)


def test_a_row_is_claimed_once_and_by_its_identifier(term):
    term.import_roster(ROSTER)
    with pytest.raises(InputError, match="type your student ID or e-mail address"):
        term.join("Wei Zhang")
    with pytest.raises(InputError, match="not on the roster"):
        term.join("1003")
    (claimed,) = at_once(lambda i: term.join("WZ2@example.edu", f"password number {i}"))
    assert claimed.account.student_id == "1002"
    term.teach(classes.set_enrolment, "roster")
    with pytest.raises(InputError, match="not on the roster"):
        term.join("Ada Example")
    assert len(term.teach(students.everyone)) == 2


def test_the_zeros_before_an_id_matter_only_between_classmates(term):
    term.import_roster("Name,Student ID\nAda,0042002\nBo,042003\nCy,9\n")
    with term.store.transaction(writes=True) as db:
        joining.add_account(db, term.class_.id, Details(name="Di", student_id="0042003"))
    with pytest.raises(InputError, match="not on the roster"):
        term.join("42003")
    assert [term.join(typed).account.name for typed in ("42002", "042003")] == ["Ada", "Bo"]
    assert sign_in(term, "42002").account.name == "Ada"


def test_one_name_in_two_classes_is_two_accounts(term):
    other_class = term.found("Two")
    one, other = term.join("Ada Example"), term.join("Ada Example", class_=other_class)
    with pytest.raises(sessions.SeveralAccounts) as asked:
        sign_in(term, "Ada Example")
    assert asked.value.places == {one.account.id: "One", other.account.id: "Two"}
    assert sign_in(term, "Ada Example", chosen=other.account.id).account.class_id == other_class.id


def test_guessing_is_throttled_for_that_account_alone(term):
    victim, _ = term.join("Ada Example"), term.join("Other Student")
    for _ in range(sessions.MOST_TRIES):
        with pytest.raises(InputError, match="do not match"):
            sign_in(term, "Ada Example", "a wrong guess")
    with pytest.raises(sessions.Throttled, match="15 minutes"):
        sign_in(term, "Ada Example")
    assert sign_in(term, "Other Student")
    assert sign_in(term, "Ada Example", familiar=[victim.account.id])
    term.wait(minutes=15)
    assert sign_in(term, "Ada Example")


def test_a_namesake_cannot_wipe_the_count_by_signing_in(term):
    term.join("First Instructor", "the student's own")
    for _ in range(sessions.MOST_TRIES):
        assert not sign_in(term, "First Instructor", "the student's own").account.is_instructor
    with pytest.raises(sessions.Throttled):
        sign_in(term, "First Instructor")


def test_sessions_end(term):
    lasting = term.join("Ada Example")
    brief, leaving = sign_in(term, "Ada Example"), sign_in(term, "Ada Example")
    sessions.sign_out(term.caller(leaving))
    assert [is_signed_in(term, who) for who in (lasting, brief, leaving)] == [True, True, False]
    term.wait(days=1)
    assert [is_signed_in(term, who) for who in (lasting, brief)] == [True, False]
    changed = sessions.change_password(term.caller(lasting), PASSWORD, "another good one")
    assert [is_signed_in(term, who) for who in (lasting, changed)] == [False, True]


def test_a_reset_shuts_the_old_password_out_and_keeps_the_work(term):
    student, number = term.join("Ada Example"), term.assign()
    term.answer(student, number, "right")
    older, link = (term.teach(links.reset_password, student.account.id) for _ in range(2))
    assert not is_signed_in(term, student)
    with pytest.raises(InputError, match="do not match"):
        sign_in(term, "Ada Example")
    with pytest.raises(InputError, match="joined this class already"):
        term.join("Ada Example")
    back = links.accept(term.caller(), link, "", "another good one", stay=False)
    assert term.open(back, number).task.grade.points == 10
    for token in (older, link):
        with pytest.raises(NotFound):
            links.accept(term.caller(), token, "", "a third password", stay=False)


def test_an_invited_instructor_teaches_that_class_until_removed(term):
    other_class, late = term.found("Two"), term.teach(links.invite_to_teach)
    term.wait(days=7)
    with pytest.raises(NotFound):
        links.accept(term.caller(), late, "Too Late", PASSWORD, stay=False)
    helper = links.accept(term.caller(), term.teach(links.invite_to_teach), "Assistant", PASSWORD, stay=False)
    for action, argument in [(classes.delete, "One"), (classes.dismiss, term.instructor.account.id)]:
        with pytest.raises(Forbidden), term.caller(helper).teaching(term.class_.id, writes=True) as me:
            action(me, argument)
    term.teach(classes.dismiss, helper.account.id)
    for class_ in (term.class_, other_class):
        with pytest.raises(NotFound), term.caller(helper).teaching(class_.id):
            pass


def test_tidying_takes_a_guests_work_and_never_a_students(term):
    term.join("Ada Example")
    learners = term.rows()["learners"]
    with term.store.transaction(writes=True) as db:
        sessions.admit_guest(db, term.now)
    sessions.tidy_up(term.school, term.now)
    assert len(term.rows()["learners"]) == len(learners) + 1
    term.wait(days=31)
    sessions.tidy_up(term.school, term.now)
    assert (term.rows()["learners"], term.rows()["sessions"]) == (learners, [])


@pytest.mark.parametrize("stay", [True, False])
def test_a_new_password_keeps_the_length_of_the_session(term, stay):
    term.join("Ada Example")
    old = sessions.sign_in(term.caller(), "Ada Example", PASSWORD, stay=stay)
    new = sessions.change_password(term.caller(old), PASSWORD, "another good password")
    term.wait(days=20)
    with term.store.transaction(writes=False) as db:
        assert (new.is_lasting, term.caller(new).session(db) is not None) == (stay, stay)


def test_signing_out_ends_only_that_sessions_lecture(term):
    def find_lecture():
        return lectures.rooms(term.school, [term.class_.id], term.now)[term.class_.id].lecture

    phone = sessions.sign_in(term.caller(), "First Instructor", PASSWORD, stay=False)
    term.teach(lectures.lead, "a" * 32, "penalty=2", 0, takes_over=True)
    sessions.sign_out(term.caller(phone))
    assert find_lecture() is not None
    sessions.sign_out(term.caller(term.instructor))
    assert find_lecture() is None
