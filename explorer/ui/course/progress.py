"""The progress page, and its export and import."""

from explorer.classroom.access import Forbidden
from explorer.course import transfer
from explorer.course.progress import progress
from explorer.ui.requests import Reply, Request
from explorer.ui.site import HostedSite, Site

_MOST_HOSTED_BYTES = 3 * 1024 * 1024


def most_bytes(site: Site) -> int:
    """An import holds the database for as long as it takes, and on a class server others are waiting."""
    return _MOST_HOSTED_BYTES if isinstance(site, HostedSite) else transfer.MOST_BYTES


def progress_page(request: Request, news: str = "") -> Reply:
    with request.reading() as notebook:
        made = progress(notebook, request.course, request.now)
    context = {"progress": made, "news": news, "most_bytes": most_bytes(request.site), "stamp": request.now}
    return request.page("progress", due=len(made.cards.due), **context)


def export(request: Request) -> Reply:
    with request.reading() as notebook:
        content = transfer.export(notebook)
    return Reply(content, "application/json", save_as=f"safe-rl-progress-{request.now:%Y-%m-%d}.json")


def import_(request: Request) -> Reply:
    if isinstance(request.site, HostedSite) and request.account() is None:
        raise Forbidden("Sign in first, or the import would not be kept.")
    incoming = transfer.read_export(request.body)
    with request.writing() as notebook:
        news = transfer.merge(notebook, incoming, request.course, request.now)
    return progress_page(request, news)
