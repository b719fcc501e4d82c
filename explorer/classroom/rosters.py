"""Bringing a roster into a class: first a preview, then all of it or nothing. Nobody is ever removed."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from explorer.classroom.access import Teaching
from explorer.classroom.joining import MOST_STUDENTS, add_account
from explorer.classroom.roster_files import KEYS, Roster, refuse_if_any
from explorer.classroom.students import rewrite
from explorer.classroom.texts import name_key
from explorer.classroom.versions import compute_version
from explorer.errors import InputError, Outdated
from explorer.store.class_records import Account, Details


@dataclass(frozen=True)
class Entry:
    line: int
    details: Details
    """What the student will have. A cell that the file leaves empty keeps what they had."""
    account: Account | None

    @property
    def changes(self) -> dict[str, str | tuple[str, ...]]:
        """What the student has now, where that will change."""
        had = vars(self.account.details) if self.account else {}
        return {key: value for key, value in had.items() if value != getattr(self.details, key)}

    @property
    def outcome(self) -> str:
        return "new" if self.account is None else "updated" if self.changes else "unchanged"


@dataclass(frozen=True)
class Preview:
    roster: Roster
    entries: list[Entry]
    absent: list[Account]
    """In the class, but not in the file."""

    @property
    def counts(self) -> Counter[str]:
        return Counter(entry.outcome for entry in self.entries)

    @property
    def fingerprint(self) -> str:
        return compute_version(
            [(one.details, one.account and one.account.id, one.changes) for one in self.entries]
        )


def preview(me: Teaching, roster: Roster) -> Preview:
    accounts = me.db.accounts.of_class(me.class_.id)
    matches = _by_identifier(roster, accounts)
    matches |= _by_name(roster, accounts, matches)
    if len(accounts) + len(roster.students) - len(matches) > MOST_STUDENTS:
        raise InputError(f"A class takes {MOST_STUDENTS:,} students at most. Nothing was imported.")
    entries = [
        Entry(line, _completed(details, matches.get(line)), matches.get(line))
        for line, details in roster.students.items()
    ]
    matched = {account.id for account in matches.values()}
    return Preview(roster, entries, [account for account in accounts if account.id not in matched])


def take_in(me: Teaching, roster: Roster, fingerprint: str) -> Preview:
    plan = preview(me, roster)
    if plan.fingerprint != fingerprint:
        raise Outdated(
            "The class or the file has changed since the preview, so nothing was imported. Preview it again."
        )
    for entry in plan.entries:
        if entry.account is None:
            add_account(me.db, me.class_.id, entry.details)
        elif entry.changes:
            rewrite(me, entry.account, entry.details)
    me.log("imported a roster of %d into class %d", len(plan.entries), me.class_.id)
    return plan


def _by_identifier(roster: Roster, accounts: list[Account]) -> dict[int, Account]:
    holders = {(key, _plain(one, key)): one for one in accounts for key in KEYS if getattr(one, key)}
    matches: dict[int, Account] = {}
    lines: dict[int, int] = {}
    faults = []
    for line, details in roster.students.items():
        found = {one.id: one for key in KEYS if (one := holders.get((key, _plain(details, key))))}
        if len(found) > 1:
            faults.append(
                f"Line {line} mixes the details of {' and '.join(one.name for one in found.values())}."
            )
        for account in list(found.values())[:1]:
            if (other := lines.setdefault(account.id, line)) != line:
                faults.append(f"Lines {other} and {line} both have details of {account.name}.")
            elif _is_someone_else(details, account):
                faults.append(
                    f"Line {line} gives {details.name} an ID or address that belongs to {account.name}. "
                    "If they are one person, edit the name in the class first."
                )
            matches[line] = account
    refuse_if_any(faults)
    return matches


def _is_someone_else(details: Details, account: Account) -> bool:
    """A column that was sorted by itself must not hand one student's work to another."""
    pairs = ((_plain(details, key), _plain(account, key)) for key in KEYS)
    agreements = [new == old for new, old in pairs if new and old]
    shares_a_name = set(name_key(details.name).split()) & set(account.name_key.split())
    return not shares_a_name or (name_key(details.name) != account.name_key and not all(agreements))


def _by_name(roster: Roster, accounts: list[Account], taken: dict[int, Account]) -> dict[int, Account]:
    """Only where one line and one student have the name, and no identifier says that they differ."""
    lines: dict[str, list[int]] = defaultdict(list)
    namesakes: dict[str, list[Account]] = defaultdict(list)
    for line in roster.students.keys() - taken.keys():
        lines[name_key(roster.students[line].name)].append(line)
    taken_ids = {account.id for account in taken.values()}
    for account in accounts:
        if account.id not in taken_ids:
            namesakes[account.name_key].append(account)
    pairs = (
        (lines[key][0], namesakes[key][0]) for key in lines if len(lines[key]) == len(namesakes[key]) == 1
    )
    return {
        line: account
        for line, account in pairs
        if not any(getattr(account, key) and getattr(roster.students[line], key) for key in KEYS)
    }


def _completed(details: Details, account: Account | None) -> Details:
    merged = {key: value or getattr(account, key, value) for key, value in vars(details).items()}
    if account and _plain(details, "student_id") == _plain(account, "student_id"):
        merged["student_id"] = max(details.student_id, account.student_id, key=len)
    return Details(**merged)


def _plain(person: Details, key: str) -> str:
    """A spreadsheet drops the zeros in front of a number."""
    text: str = getattr(person, key).lower()
    return text.lstrip("0") or text if text.isdecimal() else text
