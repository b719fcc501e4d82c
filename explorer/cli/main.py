"""Arguments and wiring. A command imports what it needs when it runs, since Panel alone takes a second."""

import io
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
import orjson
from click.core import ParameterSource

from explorer.bundled import COURSE_CONTENT
from explorer.cli import options
from explorer.cli.class_server import COMMANDS
from explorer.cli.labs import lab
from explorer.cli.report import report
from explorer.cliff.analysis import analyse
from explorer.cliff.settings import DECLARED, allowed_range, read_setting
from explorer.worlds.text import BUILT_IN, load_world


@click.group(
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
    commands=[*COMMANDS, lab],
)
@options.port
@options.no_browser
@click.option(
    "--address",
    default="127.0.0.1",
    show_default=True,
    help="Where to listen; 0.0.0.0 inside a container. Pages are served to the name localhost only.",
)
@options.data_dir
@options.course
@click.version_option(package_name="safe-rl-explorer")
@click.pass_context
def main(
    context: click.Context, port: int, no_browser: bool, address: str, data_dir: Path | None, course: Path
) -> None:
    """How large must a failure penalty be before an optimal agent is safe?

    With no command, opens the explorer and its course in a browser on this computer.
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    if context.invoked_subcommand in (command.name for command in COMMANDS):
        # Otherwise `--data-dir DIR host` would quietly use another folder.
        given = {
            name: value
            for name, value in context.params.items()
            if context.get_parameter_source(name) is ParameterSource.COMMANDLINE
        }
        context.default_map = {str(context.invoked_subcommand): given}
    elif context.invoked_subcommand == "check":
        context.default_map = {"check": {"course_dir": course}}
    elif context.invoked_subcommand is None:
        options.prepare_to_serve()
        from explorer.course.study import open_study
        from explorer.ui.server import serve

        with options.refusing_bad_input(), open_study(course, data_dir) as study:
            if study.folder is None:
                click.echo(
                    "Your data folder cannot be written, so progress will not be kept. Give --data-dir."
                )
            serve(study, address, port, open_browser=not no_browser)


def _setting_options(command: Callable[..., Any]) -> Callable[..., Any]:
    for name, setting in reversed(DECLARED.items()):
        command = click.option(
            f"--{name.replace('_', '-')}",
            default=f"{setting.default:g}",
            show_default=True,
            metavar="NUMBER",
            help=f"{setting.doc} {allowed_range(setting).capitalize()}.",
        )(command)
    return command


@main.command(epilog=f"Built-in worlds: {', '.join(BUILT_IN)}.")
@click.argument("world", default="cliff")
@_setting_options
@click.option("--json", "as_json", is_flag=True, help="Print strict JSON instead.")
def solve(world: str, as_json: bool, **typed: str) -> None:
    """Print the optimal policy and the thresholds of WORLD, a built-in name, a map file or gym:ID."""
    with options.refusing_bad_input():
        settings = {name: read_setting(name, text) for name, text in typed.items()}
        analysis = analyse(load_world(world), **settings)
    click.echo(orjson.dumps(analysis.to_dict()).decode() if as_json else report(analysis))


@main.command()
@click.argument("course_dir", type=options.COURSE_FOLDER, default=COURSE_CONTENT)
def check(course_dir: Path) -> None:
    """Validate the course in COURSE_DIR, or the built-in one. Exits 2 if it has errors."""
    from explorer.course.checking import check_course

    with options.refusing_bad_input():
        found = check_course(course_dir)
    for place, message in found.faults:
        click.echo(f"{place}: {message}")
    click.echo(found.counts)
    if found.faults:
        sys.exit(options.Refusal.exit_code)


@main.command()
@click.argument("folder", type=click.Path(path_type=Path))
def copy_course(folder: Path) -> None:
    """Copy the built-in course to FOLDER, which must be new, to edit it there."""
    try:
        shutil.copytree(COURSE_CONTENT, folder, copy_function=shutil.copyfile)
    except OSError as error:
        raise options.Refusal(f"Cannot copy the course to {folder}: {error.strerror or error}.") from None
    click.echo(f"The course is in {folder}. Serve it with --course, and validate it with check.")
