"""The course's addresses, and what its templates can call."""

import mimetypes

from explorer.course import prose
from explorer.course.boards import Board
from explorer.course.catalogue import IMAGE_TYPES
from explorer.course.hashing import digest
from explorer.course.lessons import Prediction
from explorer.errors import NotFound
from explorer.figures import counted, percent
from explorer.store.records import Standing
from explorer.ui.course import cards, learn, live_board, practise, progress
from explorer.ui.handler import Route
from explorer.ui.lanes import BULK, SOLVING
from explorer.ui.requests import Reply, Request, find
from explorer.ui.shell import TEMPLATES
from explorer.ui.site import Site

TEMPLATES.filters.update(
    markdown=prose.html,
    inline=prose.inline_html,
    address=prose.address,
    board_data=live_board.board_data,
    build_static_board_data=live_board.build_static_board_data,
    stored_board_data=live_board.stored_board_data,
    counted=counted,
    digest=digest,
    in_short=cards.in_short,
    percent=lambda share: percent(round(share, 2) if 0.01 <= share <= 0.99 else share),
)
TEMPLATES.tests.update(
    board=lambda block: isinstance(block, Board), prediction=lambda block: isinstance(block, Prediction)
)
TEMPLATES.globals.update(Standing=Standing)


def _image(request: Request, path: str) -> Reply:
    file = find("image", path, request.course.images)
    if file.suffix.lower() not in IMAGE_TYPES or not file.is_file():
        raise NotFound("That is not an image.")
    # As an attachment it still shows in a page, but a script in an SVG has nowhere to run.
    return Reply(
        file.read_bytes(), mimetypes.guess_type(file)[0] or "image/webp", save_as=f"image{file.suffix}"
    )


def course_routes(site: Site) -> list[Route]:
    return [
        Route("/learn", learn.contents),
        Route("/learn/<name>", learn.lesson_page),
        Route("/predict/<name>", post=learn.guess),
        Route("/images/<path>", _image),
        Route("/board", post=live_board.frame_view, lane=SOLVING),
        Route("/practise", practise.exercise_list),
        Route("/practise/<name>", practise.exercise_page, practise.move),
        Route("/practise/<name>/history", practise.history),
        Route("/read-number", post=practise.preview, lane=SOLVING),
        Route("/cards", cards.cards_page, cards.move),
        Route("/cards/anki", cards.anki, lane=BULK),
        Route("/progress", progress.progress_page, progress.import_, BULK, progress.most_bytes(site)),
        Route("/progress/export", progress.export, lane=BULK),
    ]
