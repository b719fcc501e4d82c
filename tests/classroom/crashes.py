"""Killing a class server amid submissions."""

import http.client
import itertools
import random
import threading
import time
from contextlib import closing, suppress

from explorer.classroom.school import Database
from tests.harness import Host
from tests.people import Person


def kill_amid_submissions(folder, kills, students, after_each_start=lambda host, people: None):
    """Returns how many answers were acknowledged, having checked that each is stored, once.

    As a page would, a student sends again whatever was not acknowledged.
    """
    acknowledged, in_hand, numbers, dice = [], {}, itertools.count(10_000), random.Random(0)

    def submit(person, path, sheet, once=False):
        with suppress(OSError, http.client.HTTPException):
            while True:
                entered = in_hand.setdefault(person, [[str(next(numbers))], ["1"]])
                assert (
                    "saved" in person.do(path, {"action": "submit", "sheet": sheet, "entered": entered}).text
                )
                acknowledged.append(in_hand.pop(person))
                if once:
                    return

    port, unfinished = 0, []
    for start in range(kills + 1):
        with Host(data_dir=folder, port=port) as host:
            if start == 0:
                port, room = host.port, Person(host.port).welcome(host.first_link).found("Crashes")
                people = [room.student(f"Student {i}") for i in range(students)]
            after_each_start(host, people)
            for work in unfinished:
                submit(*work, once=True)
            if start == kills:
                break
            path = f"assignments/{room.assign(f'Set {start}', 'shelf')}/shelf"
            unfinished = [(person, path, person.do(path).sheet) for person in people]
            threads = [threading.Thread(target=submit, args=work) for work in unfinished]
            wanted = len(acknowledged) + dice.randint(students, 5 * students)
            for thread in threads:
                thread.start()
            while len(acknowledged) < wanted:
                assert all(thread.is_alive() for thread in threads)
                time.sleep(dice.uniform(0, 0.01))
        for thread in threads:
            thread.join()
    with closing(Database(folder, None).open()) as store, store.transaction(writes=False) as db:
        sheets = [
            sheet for one in db.accounts.of_class(1) for sheet in db.notebook(one.learner_id).all_sheets()
        ]
    assert sorted(attempt.entered for sheet in sheets for attempt in sheet.attempts) == sorted(acknowledged)
    return len(acknowledged)
