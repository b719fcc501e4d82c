"""One person, their course, and where their progress is kept."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import platformdirs

from explorer.course.catalogue import Course, load_course
from explorer.store.database import Store, UnwritableFolder, open_folder


@dataclass(frozen=True)
class Study:
    course: Course
    store: Store
    learner: int
    folder: Path | None
    """None if progress lasts only until the server stops."""


def usual_folder() -> Path:
    return platformdirs.user_data_path("safe-rl-explorer", appauthor=False)


@contextmanager
def open_study(course_folder: Path, data_folder: Path | None) -> Iterator[Study]:
    """A locked-down computer with no data folder can still give a lecture. A named folder must work."""
    course = load_course(course_folder)
    folder = (data_folder or usual_folder()).absolute()
    with ExitStack() as stack:
        try:
            store, kept_in = open_folder(folder), folder
        except UnwritableFolder:
            if data_folder:
                raise
            store, kept_in = open_folder(Path(stack.enter_context(TemporaryDirectory()))), None
        with closing(store):
            yield Study(course, store, store.first_learner(), kept_in)
