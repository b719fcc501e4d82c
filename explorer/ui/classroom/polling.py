"""Leading a lecture, and polls: asking, projecting and answering."""

from functools import lru_cache
from typing import Annotated, Any, Literal
from urllib.parse import urlencode

from markupsafe import Markup
from pydantic import BaseModel, Field

from explorer.classroom import lectures, poll_questions, polls
from explorer.classroom.poll_questions import PROMPTS
from explorer.classroom.tallies import Tally
from explorer.cliff.settings import DECLARED, read_setting
from explorer.cliff.state import ROW_BREAK, state_from
from explorer.course.boards import Board, Setting
from explorer.course.questions.paint import paintable
from explorer.errors import one_of
from explorer.store.class_records import Phase, Poll
from explorer.store.records import Entered, Uid
from explorer.ui.classroom.forms import students_url
from explorer.ui.cliff.presenter import SEEDS
from explorer.ui.requests import Reply, Request, find, json_reply
from explorer.ui.shell import TEMPLATES
from explorer.ui.site import Site
from explorer.worlds.text import BUILT_IN

_POLLS_LISTED = 30


class _Lead(BaseModel):
    leader: Uid
    link: Annotated[str, Field(max_length=4000)]
    runs: Annotated[int, Field(ge=0, lt=SEEDS)] = 0
    """The seed of the latest Run, from which every follower's is drawn too."""
    takes_over: bool = False


class _Stop(BaseModel):
    leader: Uid | None = None


class _Ask(BaseModel):
    prompt: str
    world: str = "cliff"
    """A built-in name, or a map as a link holds it."""
    settings: dict[Setting, str] = {}
    ask: str = ""
    options: str = ""
    with_board: bool = False


class _Advance(BaseModel):
    phase: Phase | Literal["shown"]
    """Showing a poll in the explorer ends it."""


class _Vote(BaseModel):
    entered: tuple[Entered]


def lead(request: Request, class_id: int) -> Reply:
    with request.caller.teaching(class_id, writes=True) as me:
        sent = request.payload(_Lead)
        lectures.lead(me, sent.leader, sent.link, sent.runs, takes_over=sent.takes_over)
    return json_reply({})


def stop(request: Request, class_id: int) -> Reply:
    with request.caller.teaching(class_id, writes=True) as me:
        lectures.stop(me, request.payload(_Stop).leader)
    return request.go(f"class/{class_id}")


def poll_form(request: Request, class_id: int) -> Reply:
    """Its query is an explorer's link for the case, and may add `prompt`, `ask`, `options` and `board`."""
    with request.caller.teaching(class_id) as me:
        earlier = polls.recent(me.db, class_id)[:_POLLS_LISTED]
        turnout = me.db.lectures.turnout([poll.id for rounds in earlier for poll in rounds])
    prepared = {key: request.query.get(key, "") for key in ("ask", "options", "board")}
    prompt = request.query.get("prompt", "own" if prepared["ask"] or prepared["options"] else "safe")
    prepared["prompt"] = one_of("question", prompt, [*PROMPTS, "own"])
    state = state_from(urlencode(request.query))
    worlds = (
        {} if state.world_name else {ROW_BREAK.join(state.world.rows): "The map from the explorer"}
    ) | BUILT_IN
    context = {"earlier": earlier, "turnout": turnout, "state": state, "worlds": worlds, "prompts": PROMPTS}
    return request.page("classroom/polls", class_=me.class_, declared=DECLARED, prepared=prepared, **context)


def ask(request: Request, class_id: int) -> Reply:
    with request.caller.teaching(class_id):
        sent = request.payload(_Ask)
    settings = {name: read_setting(name, text) for name, text in sent.settings.items()}
    link = urlencode({"world" if sent.world in BUILT_IN else "map": sent.world, **settings})
    if sent.prompt == "own":
        question = poll_questions.of_ones_own(sent.ask, sent.options, link if sent.with_board else None)
    else:
        question = poll_questions.about_a_case(find("question", sent.prompt, PROMPTS), link)
    with request.caller.teaching(class_id, writes=True) as me:
        return request.go(f"class/{class_id}/polls/{polls.ask(me, question)}")


def projector(request: Request, class_id: int, poll_id: int) -> Reply:
    with request.caller.teaching(class_id) as me:
        *before, poll = polls.rounds(me.db, me.poll(poll_id))
        if poll.id != poll_id:
            return request.go(f"class/{class_id}/polls/{poll.id}")
        context = _shown(poll, polls.outcome(me.db, poll)) | {"round": len(before) + 1}
        answers = me.db.lectures.turnout([poll_id]).get(poll_id, 0)
    return request.page(
        "classroom/poll", class_=me.class_, answers=answers, url=students_url(request), **context
    )


def advance(request: Request, class_id: int, poll_id: int) -> Reply:
    with request.caller.teaching(class_id, writes=True) as me:
        phase = request.payload(_Advance).phase
        poll = me.poll(polls.advance(me, poll_id, "ended" if phase == "shown" else phase))
    if phase == "shown":
        return request.go(f"./?{poll.question.link or ''}")
    return (
        request.go(f"class/{class_id}/polls") if phase == "ended" else projector(request, class_id, poll_id)
    )


def vote(request: Request, poll_id: int) -> Reply:
    with request.caller.attending(writes=True) as me:
        entered = polls.vote(me, poll_id, request.payload(_Vote).entered[0])
        poll = me.poll(poll_id)
    return request.fragment("classroom/vote_receipt", poll=poll, entered=entered)


def student_fragment(
    site: Site, poll: Poll | None, outcome: Tally | None, entered: Entered | None = None
) -> Markup:
    """Without `entered` it is the same for everyone, so one rendering serves a whole room."""
    context = _shown(poll, outcome) if poll else {"poll": None}
    return Markup(
        TEMPLATES.get_template("classroom/vote.html").render(site=site, entered=entered or [], **context)
    )


def _shown(poll: Poll, outcome: Tally | None) -> dict[str, Any]:
    question = poll.question
    board = None if question.link is None else _bare_board(question.link)
    context: dict[str, Any] = {"poll": poll, "tally": outcome, "case": board}
    if board and question.kind == "cells":
        context["paintable"] = list(paintable(board.case.analysis.world))
        if outcome:
            context["shares"] = outcome.shares
            context["true_cells"] = dict.fromkeys(outcome.truth or [], "true")
    return context


@lru_cache(maxsize=32)
def _bare_board(link: str) -> Board:
    return Board(poll_questions.case_of(link), [], [], {}, "")
