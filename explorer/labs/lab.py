"""What a lab is made of, and how its settings are read from a link, a command or Python."""

import difflib
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from explorer.errors import InputError, one_of, quoted
from explorer.labs.pictures import Scene
from explorer.labs.result import Progress, Result, Stepwise
from explorer.labs.settings import SettingError, Settings

VIEW = "view"


@dataclass(frozen=True)
class Verdict:
    headline: str
    reason: str
    tone: Literal["safe", "unsafe", "plain"] = "plain"


@dataclass(frozen=True)
class View[ResultT: Result[Any]]:
    """One tab of a lab's page."""

    title: str
    controls: Sequence[str]
    verdict: Callable[[ResultT], Verdict]
    scene: Callable[[ResultT], Scene]
    needs: Sequence[Stepwise[Any]] = ()
    """The slow parts that it uses, which are worked out first, in steps."""
    more: Sequence[str] = ()
    """Further settings that affect it. They are folded away."""

    def steps(self, result: ResultT) -> Iterator[Progress]:
        for done, part in enumerate(self.needs):
            for step in part.steps(result):
                draft = step.draft if part is self.needs[-1] else None
                yield Progress(step.doing, (done + step.share) / len(self.needs), draft)


@dataclass(frozen=True)
class Try:
    text: str
    query: str
    """The keys of a link that sets it up."""


@dataclass(frozen=True, eq=False)
class Lab[ResultT: Result[Any]]:
    order: int
    title: str
    question: str
    summary: str
    settings: type[Settings]
    result: type[ResultT]
    views: Mapping[str, View[ResultT]]
    tries: tuple[Try, Try, Try]
    scaled_down: str = ""
    """How it differs from the paper that it follows."""

    def run(self, given: Mapping[str, object], *, is_local: bool = True) -> ResultT:
        """Only a local user can name a file."""
        values = dict(self.read(key, value, is_local=is_local) for key, value in given.items())
        values.pop(VIEW, None)
        return self.result(self.settings.of(values))

    def read(self, key: str, value: object, *, is_local: bool) -> tuple[str, Any]:
        """The name that `key` stands for, and its value."""
        name, declared = key.strip().lower().replace("-", "_"), self.settings.declared()
        if name == VIEW:
            return name, one_of(VIEW, str(value), list(self.views))
        if name not in declared:
            meant = difflib.get_close_matches(name, declared, 1)
            advice = f"Did you mean {meant[0]}?" if meant else f"The settings are {', '.join(declared)}."
            raise InputError(f"There is no setting {quoted(key)}. {advice}")
        return name, declared[name].read(value, is_local)

    def follow_link(self, query: Mapping[str, str]) -> tuple[dict[str, str], dict[str, str]]:
        """The good part of a link's query, and why each bad key is bad. Unrelated keys are passed over."""
        values, faults = {}, {}
        for key, text in query.items():
            if difflib.get_close_matches(key.lower()[:100], [VIEW, *self.settings.declared()], 1, 0.8):
                try:
                    name, value = self.read(key, text, is_local=False)
                    values[name] = value if name == VIEW else self.settings.declared()[name].write(value)
                except InputError as error:
                    faults[key] = str(error)
        try:
            self.run(values, is_local=False)
        except SettingError as error:
            faults[error.key] = str(error)
            del values[error.key]
        return values, faults

    def implied(self, given: Container[str]) -> dict[str, str]:
        return {name: str(value) for name, value in self.settings.implied(given).items()}

    def link(self, settings: Settings, view: str | None) -> dict[str, str | None]:
        """The query that restores a page. None marks a key to leave out."""
        defaults, written = self.settings.of({}).written(), settings.written()
        defaults |= self.implied({name for name in written if written[name] != defaults[name]})
        query = {name: None if text == defaults[name] else text for name, text in written.items()}
        # Chat programs cut a trailing dot from a link, so a map is never its last part.
        is_implied = view == next(iter(self.views)) and not any(
            str(text)[-1:] == "." for text in query.values()
        )
        return query | {VIEW: None if is_implied else view}
