"""The class server's addresses, and what its templates can call."""

from explorer.classroom import roster_files, terms, times
from explorer.classroom.tallies import CLOSE_ENOUGH
from explorer.classroom.versions import compute_version
from explorer.figures import figure
from explorer.ui.classroom import (
    assigning,
    attending,
    enrolling,
    entering,
    forms,
    grading,
    managing,
    polling,
    regrades,
)
from explorer.ui.handler import Route
from explorer.ui.lanes import BULK, PASSWORDS
from explorer.ui.shell import TEMPLATES

TEMPLATES.filters.update(
    qr_code=forms.qr_code,
    points=forms.points,
    figure=figure,
    version=compute_version,
    in_words=times.in_words,
    for_a_form=times.for_a_form,
)
TEMPLATES.globals.update(
    has_passed=terms.has_passed,
    has_opened=terms.has_opened,
    solutions_are_public=terms.solutions_are_public,
    CLOSE_ENOUGH=CLOSE_ENOUGH,
)

_CLASS = "/class/<class_id>"
_STUDENT = f"{_CLASS}/students/<student_id>"
_REGRADE = f"{_CLASS}/assignments/<assignment_id>/regrade/<name>"
_RECORD = f"{_CLASS}/grades/<assignment_id>/<student_id>"

CLASS_ROUTES = [
    Route("/sign-in", entering.entrance, entering.sign_in, PASSWORDS),
    Route("/sign-out", post=entering.sign_out),
    Route("/join", entering.to_entrance, entering.find_class),
    Route("/join/<code>", entering.join_page, entering.join, PASSWORDS),
    Route("/welcome/<token>", entering.welcome_page, entering.accept, PASSWORDS),
    Route("/welcome/<token>/teach", post=entering.accept_as_instructor),
    Route("/account", entering.account_page, entering.change_password, PASSWORDS),
    Route("/assignments/<assignment_id>/<name>", attending.task_page, attending.move),
    Route("/polls/<poll_id>", post=polling.vote),
    Route("/class", managing.home, managing.create),
    Route("/class/names", managing.class_names),
    Route("/class/invite", post=managing.invite_colleague),
    Route(_CLASS, managing.overview),
    Route(f"{_CLASS}/door", managing.door),
    Route(f"{_CLASS}/enrolment", post=managing.set_enrolment),
    Route(f"{_CLASS}/settings", managing.settings, managing.change),
    Route(f"{_CLASS}/code", post=managing.renew_code),
    Route(f"{_CLASS}/invite", post=managing.invite),
    Route(f"{_CLASS}/dismiss", post=managing.dismiss),
    Route(f"{_CLASS}/delete", post=managing.delete, lane=BULK),
    Route(f"{_CLASS}/students", enrolling.student_list),
    Route(f"{_CLASS}/roster", post=enrolling.roster, lane=BULK, most_bytes=roster_files.MOST_BYTES),
    Route(_STUDENT, enrolling.student_page, enrolling.edit),
    Route(f"{_STUDENT}/merge", post=enrolling.merge, lane=BULK),
    Route(f"{_STUDENT}/reset", post=enrolling.reset_password),
    Route(f"{_STUDENT}/export", enrolling.export, lane=BULK),
    Route(f"{_STUDENT}/delete", post=enrolling.delete, lane=BULK),
    Route(f"{_CLASS}/assignments/new", assigning.form, assigning.save),
    Route(f"{_CLASS}/assignments/<assignment_id>", assigning.form, assigning.save),
    Route(f"{_CLASS}/assignments/<assignment_id>/delete", post=assigning.delete, lane=BULK),
    Route(_REGRADE, regrades.show_preview, lane=BULK),
    Route(f"{_REGRADE}/decision", post=regrades.submit_decision, lane=BULK),
    Route(f"{_REGRADE}/undo", post=regrades.undo_regrade, lane=BULK),
    Route(f"{_CLASS}/grades", grading.grades, lane=BULK),
    Route(f"{_CLASS}/grades/export", grading.export, lane=BULK),
    Route(_RECORD, grading.record, grading.override),
    Route(f"{_RECORD}/next", grading.next_record),
    Route(f"{_RECORD}/extension", post=grading.extend),
    Route(f"{_CLASS}/misconceptions", grading.common_mistakes, lane=BULK),
    Route(f"{_CLASS}/lecture", post=polling.lead),
    Route(f"{_CLASS}/lecture/stop", post=polling.stop),
    Route(f"{_CLASS}/polls", polling.poll_form, polling.ask),
    Route(f"{_CLASS}/polls/<poll_id>", polling.projector, polling.advance),
]
