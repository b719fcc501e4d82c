"""What a server serves: one person's study, or a school's classes."""

import secrets
from dataclasses import dataclass, field

from explorer.classroom.school import School
from explorer.course.catalogue import Course
from explorer.course.study import Study
from explorer.store.database import Store
from explorer.ui.addresses import Whereabouts
from explorer.ui.allowance import Allowance


@dataclass(frozen=True, repr=False, eq=False)  # Bokeh formats every route's arguments, for a debug log.
class Site:
    course: Course
    store: Store
    secret: str


@dataclass(frozen=True, repr=False, eq=False)
class OwnSite(Site):
    study: Study
    is_hosted = False

    @classmethod
    def of(cls, study: Study) -> OwnSite:
        return cls(study.course, study.store, secrets.token_urlsafe(32), study)


@dataclass(frozen=True, repr=False, eq=False)
class HostedSite(Site):
    school: School
    where: Whereabouts
    allowance: Allowance = field(default_factory=Allowance)
    is_hosted = True
