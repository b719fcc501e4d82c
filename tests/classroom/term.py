"""A class, with a clock that the test moves. Its exercises ask for twice a number."""

import re
from datetime import timedelta

from explorer.classroom import assignments, classes, coursework, joining, links, rosters, sessions
from explorer.classroom.access import Caller
from explorer.classroom.roster_files import read_roster, read_table
from explorer.classroom.school import School
from explorer.course.catalogue import Course
from explorer.store.columns import metadata
from tests.course.samples import NOW, SUM, exercise
from tests.people import PASSWORD

ESSAY = SUM[: SUM.index("parts:")].replace("id: sum", "id: essay") + (
    "parts:\n  - {type: explain, ask: Why?, model: Because., checklist: [A point.]}\nsolution: So.\n"
)
EXERCISES = {one.id: one for one in map(exercise, [SUM, SUM.replace("id: sum", "id: other"), ESSAY])}
DUE = "2027-03-08T23:59"
"""In Berlin, a week after NOW."""


class Term:
    def __init__(self, store):
        self.store, self.now = store, NOW
        self.school = School(Course("sample", "Sample", exercises=dict(EXERCISES)), store, "secret")
        if first := links.first_link(self.school, NOW):
            self.instructor = links.accept(self.caller(), first, "First Instructor", PASSWORD, stay=True)
            self.class_ = self.found("One")
        else:
            self.instructor = sessions.sign_in(self.caller(), "First Instructor", PASSWORD, stay=True)
            with self.caller(self.instructor).instructing() as me:
                (self.class_,) = classes.taught(me)

    def caller(self, who=None):
        return Caller(self.school, who and who.token, self.now)

    def wait(self, **time):
        self.now += timedelta(**time)

    def found(self, title):
        with self.caller(self.instructor).instructing(writes=True) as me:
            return me.db.classes.get(classes.create(me, title, "europe/berlin"))

    def teach(self, action, *arguments, class_=None, **more):
        with self.caller(self.instructor).teaching((class_ or self.class_).id, writes=True) as me:
            return action(me, *arguments, **more)

    def attend(self, who, action, *arguments):
        with self.caller(who).attending(writes=True) as me:
            return action(me, *arguments)

    def join(self, name, password=PASSWORD, class_=None):
        return joining.join(self.caller(), (class_ or self.class_).code, name, password, stay=True)

    def import_roster(self, text):
        roster = read_roster(read_table(text.encode()))
        return self.teach(rosters.take_in, roster, self.teach(rosters.preview, roster).fingerprint)

    def assign(self, title="Set 1", points=None, due=DUE, **terms):
        return self.teach(assignments.create, assignments.Draft(title, points or {"sum": "10"}, due, **terms))

    def open(self, who, number, name="sum"):
        return self.attend(who, coursework.resume, number, name)

    def answer(self, who, number, how, name="sum"):
        """`how` is "right" for full marks, "partly" for a quarter, or else the text to type."""
        work = self.open(who, number, name).work
        a = int(re.search(r"\d+", work.variant.question)[0])
        text = str({"right": 2 * a, "partly": a + 2}.get(how, how))
        return self.attend(who, coursework.submit, number, name, work.sheet.uid, [[text]])

    def edit_exercise(self, *replacements, text=SUM):
        """As a restart with an edited course file does."""
        for old, new in replacements:
            assert old in text
            text = text.replace(old, new)
        edited = exercise(text)
        self.school.course.exercises[edited.id] = edited

    def withheld(self, who=None):
        with self.store.transaction(writes=False) as db:
            return set(coursework.withheld(db, who and who.account, self.now))

    def rows(self):
        """Everything in the database, by table."""
        return all_rows(self.store)


def all_rows(store):
    with store.transaction(writes=False) as db:
        found = {name: db.connection.execute(table.select()).all() for name, table in metadata.tables.items()}
    return {name: sorted(map(repr, rows)) for name, rows in found.items()}
