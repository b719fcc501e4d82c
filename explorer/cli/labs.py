"""The `lab` command."""

import textwrap
from typing import TYPE_CHECKING, Any

import click
import orjson

from explorer.cli import options
from explorer.errors import InputError, quoted
from explorer.figures import figure
from explorer.labs.catalogue import all_labs, find_lab

if TYPE_CHECKING:
    from explorer.labs.lab import Lab
    from explorer.labs.result import Result

_WIDTH = 100


@click.command(add_help_option=False)
@click.argument("name", required=False)
@click.argument("settings", nargs=-1, metavar="[SETTING=VALUE]...")
@click.option("--json", "as_json", is_flag=True, help="Print strict JSON instead.")
@click.option("-h", "--help", "wants_help", is_flag=True, help="Show this, or a lab's settings and results.")
def lab(name: str | None, settings: tuple[str, ...], as_json: bool, wants_help: bool) -> None:
    """Run the lab NAME, or list the labs."""
    with options.refusing_bad_input():
        if name is None and wants_help:
            click.echo(click.get_current_context().get_help())
        elif name is None:
            found = {key: {"title": one.title, "question": one.question} for key, one in all_labs().items()}
            listed = [{"name": key, **one} for key, one in found.items()]
            click.echo(
                orjson.dumps(listed).decode()
                if as_json
                else _columns([(key, one["question"]) for key, one in found.items()])
            )
        elif wants_help:
            click.echo(_manual(find_lab(name)))
        else:
            chosen, given = find_lab(name), _pairs(settings)
            result = chosen.run(given)
            click.echo(
                orjson.dumps(result.to_dict()).decode()
                if as_json
                else _report(chosen, result, given.get("view"))
            )


def _pairs(settings: tuple[str, ...]) -> dict[str, str]:
    given: dict[str, str] = {}
    for key, equals, text in (setting.partition("=") for setting in settings):
        if not equals or not key:
            raise InputError(
                f"Write each setting as name=value, with no spaces, not {quoted(key + equals + text)}."
            )
        if (name := key.lower().replace("-", "_")) in given:
            raise InputError(f"{name} is given twice.")
        given[name] = text
    return given


def _report(chosen: Lab[Any], result: Result[Any], only: str | None) -> str:
    parts = [chosen.question]
    for name, view in chosen.views.items():
        if only is None or name == only.strip().lower():
            verdict = view.verdict(result)
            parts.append(f"{view.title}\n{textwrap.fill(f'{verdict.headline} {verdict.reason}', _WIDTH)}")
    values = {key: result.plain(key) for key in result.meanings()}
    rows = [
        (key, _short(value), result.meanings()[key])
        for key, value in values.items()
        if not isinstance(value, list | dict)
    ]
    others = [key for key, value in values.items() if isinstance(value, list | dict)]
    parts += [textwrap.fill(f"Scaled down: {chosen.scaled_down}", _WIDTH)] * bool(chosen.scaled_down)
    parts += [_columns(rows)] if rows else []
    return "\n\n".join([*parts, *[f"--json adds {', '.join(others)}."] * bool(others)])


def _manual(chosen: Lab[Any]) -> str:
    defaults = chosen.settings.of({}).written()
    for name, text in chosen.implied(defaults).items():
        defaults[name] += f", or {text} if a world is named"
    settings = [
        (
            name,
            f"{setting.doc} It takes {setting.takes}. Default: {defaults[name]}.",
        )
        for name, setting in chosen.settings.declared().items()
    ]
    results = list(chosen.result.meanings().items())
    return f"{chosen.question}\n\nSettings:\n{_columns(settings)}\n\nResults:\n{_columns(results)}"


def _short(value: object) -> str:
    if isinstance(value, float):
        return figure(value, 7)
    return {None: "none", "True": "yes", "False": "no"}.get(None if value is None else str(value), str(value))


def _columns(rows: list[Any]) -> str:
    """The last column wraps."""
    widths = [max(len(row[i]) for row in rows) + 2 for i in range(len(rows[0]) - 1)]
    return "\n".join(
        textwrap.fill(
            row[-1],
            _WIDTH,
            break_on_hyphens=False,
            initial_indent="".join(text.ljust(width) for text, width in zip(row, widths, strict=False)),
            subsequent_indent=" " * sum(widths),
        )
        for row in rows
    )
