"""The class server's commands."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from explorer.cli import options
from explorer.figures import counted

if TYPE_CHECKING:
    from explorer.classroom.school import Database

_database_url = click.option(
    "--database",
    metavar="URL",
    envvar="SAFE_RL_DATABASE",
    show_envvar=True,
    help="PostgreSQL in place of the data folder, as postgresql://user:password@host/name.",
)


def _database(folder: Path | None, url: str | None) -> Database:
    from explorer.classroom.school import Database

    if folder and url:
        raise options.Refusal(
            "Give --data-dir or --database (which SAFE_RL_DATABASE also sets), but not both."
        )
    return Database(folder, url)


def _summary(rows: dict[str, int]) -> str:
    classes = f"{rows['classes']:,} class{'' if rows['classes'] == 1 else 'es'}"
    return f"{classes}, {counted(rows['accounts'], 'account')} and {counted(rows['attempts'], 'attempt')}"


@click.command()
@click.option("--address", default="", help="Where to listen.  [default: every address of this computer]")
@options.port
@options.data_dir
@_database_url
@click.option(
    "--public-url",
    metavar="URL",
    envvar="SAFE_RL_PUBLIC_URL",
    show_envvar=True,
    help="The address that students type, if a proxy or a container stands in between.",
)
@click.option(
    "--processes", type=click.IntRange(1, 64), default=1, show_default=True, help="Up to one for each core."
)
@options.course
@options.no_browser
def host(
    address: str,
    port: int,
    data_dir: Path | None,
    database: str | None,
    public_url: str | None,
    processes: int,
    course: Path,
    no_browser: bool,
) -> None:
    """Serve classes, with accounts, polls, assignments and grades."""
    options.prepare_to_serve()
    from explorer.ui import hosting
    from explorer.ui.addresses import read_public_url

    with options.refusing_bad_input():
        url = read_public_url(public_url) if public_url else None
        arrangement = hosting.Arrangement(course, _database(data_dir, database), url)
        hosting.host(arrangement, address, port, processes, open_browser=not no_browser)


@click.command()
@click.argument("name", required=False)
@options.data_dir
@_database_url
def reset_password(name: str | None, data_dir: Path | None, database: str | None) -> None:
    """Set a new password for the instructor NAME, or for the only one. The server can be running."""
    from explorer.classroom import links

    with options.refusing_bad_input(), closing(_database(data_dir, database).open(must_exist=True)) as store:
        instructor = links.instructor_named(store, name)
        password = click.prompt(
            f"New password for {instructor.name}", hide_input=True, confirmation_prompt=True
        )
        links.replace_password(store, instructor, password)
    click.echo(f"The password of {instructor.name} is changed, and every device is signed out.")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@options.data_dir
@_database_url
def backup(file: Path, data_dir: Path | None, database: str | None) -> None:
    """Copy all of a class server's data to FILE, which must be new. The server can be running."""
    from explorer.store.backups import back_up

    with options.refusing_bad_input(), closing(_database(data_dir, database).open(must_exist=True)) as store:
        rows = back_up(store, file)
    click.echo(f"{file} holds {_summary(rows)}. Keep it as private as the grades.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@options.data_dir
@_database_url
def restore(file: Path, data_dir: Path | None, database: str | None) -> None:
    """Put the backup FILE into a new data folder or an empty database. Start the server afterwards."""
    from explorer.store import backups

    target = _database(data_dir, database)
    with options.refusing_bad_input(), backups.opened(file) as source, closing(target.open()) as store:
        rows = backups.copy(source, store)
    click.echo(f"Restored {_summary(rows)} into {target}.")


COMMANDS = [host, reset_password, backup, restore]
