"""From a shipped name, a path or a dict to a checked `Scenario`."""

import os
from collections.abc import Mapping
from copy import deepcopy
from functools import lru_cache
from pathlib import Path
from typing import Any, NoReturn

from pydantic import ValidationError

from fakegateway.core import files, jsjson
from fakegateway.core.errors import ScenarioError, suggest
from fakegateway.core.jsjson import Json
from fakegateway.scenario.accounts import ACCOUNT_SECTIONS, PluginXSettings, ToolZenSettings
from fakegateway.scenario.checks import check
from fakegateway.scenario.problems import Problem, explain
from fakegateway.scenario.schema import Scenario
from fakegateway.scenario.syntax import Document
from fakegateway.scenario.typos import likely_cause

Source = Scenario | Mapping[str, Any] | str | os.PathLike[str] | None

MAX_PROBLEMS_SHOWN = 50
_IMPROVISED = Scenario()


def shipped() -> dict[str, Path]:
    """The ready-made scenarios by name: beside the package in a checkout, inside it in a wheel."""
    here = Path(__file__).parent
    folder = here / "shipped" if (here / "shipped").is_dir() else here.parents[1] / "scenarios"
    return {path.stem: path for path in sorted(folder.glob("*.yaml"))}


def load(source: Source, base: Path = Path()) -> Scenario:
    """Relative paths start from `base`."""
    __tracebackhide__ = True
    if source is None:
        return _IMPROVISED
    if isinstance(source, Scenario):
        return source
    if isinstance(source, Mapping):
        return _from_data(source, "scenario")
    if not isinstance(source, str | os.PathLike):
        raise ScenarioError(
            f"A scenario is a shipped name, a path or a dict, not a {type(source).__name__}. "
            'For a list of turns, pass {"turns": [...]}.'
        )
    path = locate(source, base)
    try:
        return load_bytes(files.read_bytes(path), str(path), path.suffix.lower() == ".json")
    except files.UnreadableError as error:
        raise ScenarioError(f"{path}: {error}") from None


def locate(source: str | os.PathLike[str], base: Path = Path()) -> Path:
    path = base / source
    if os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
        return path
    library = shipped()
    if str(source) in library:
        return library[str(source)]
    if path.suffix or len(Path(source).parts) > 1:
        raise ScenarioError(f"{path}: there is no such scenario file.")
    hint = suggest(source, library)
    raise ScenarioError(f"{str(source)!r} is neither a file nor a shipped scenario. {hint}")


@lru_cache(maxsize=32)
def load_bytes(data: bytes, name: str, is_json: bool) -> Scenario:
    __tracebackhide__ = True
    try:
        document = Document(files.decode(data), is_json)
    except files.UnreadableError as error:
        raise ScenarioError(f"{error.place_in(name)}: {error}") from None
    return _from_data(document.data, name, document)


def with_overrides(scenario: Scenario, overrides: Mapping[str, Any]) -> Scenario:
    """Apply `seed`, `now` and account keys. `logged_in` goes to both platforms."""
    data: Json = {name: getattr(scenario, name) for name in scenario.model_fields_set}
    data |= {name: dict(getattr(scenario, name)) for name in ACCOUNT_SECTIONS}
    for key, value in overrides.items():
        owners = [name for name, account in ACCOUNT_SECTIONS.items() if key in account.model_fields]
        for owner in owners:
            data[owner][key] = value
        if key in ACCOUNT_SECTIONS and isinstance(value, Mapping):
            data[key].update(value)
        elif key in ("seed", "now", *ACCOUNT_SECTIONS):
            data[key] = value
        elif not owners:
            known = [*ToolZenSettings.model_fields, *PluginXSettings.model_fields, "seed", "now"]
            raise ScenarioError(f"There is no account key {key!r}. {suggest(key, known)}")
    return _from_data(data, "overrides")


def _from_data(data: Any, name: str, document: Document | None = None) -> Scenario:
    __tracebackhide__ = True
    if not isinstance(data, Mapping):
        hint = "Start it with a line such as 'turns:'."
        _refuse([Problem((), f"must be a mapping of keys to values. {hint}")], name, document)
    if document is None and jsjson.is_too_deep(data):
        _refuse([Problem((), f"nests deeper than the limit of {jsjson.MAX_DEPTH}.")], name, None)
    data = {key: value for key, value in data.items() if key != "$schema"}
    problems = list(document.problems) if document else []
    try:
        scenario = Scenario.model_validate(data)
    except ValidationError as error:
        invalid = explain(error, Scenario)
        _refuse([*problems, *invalid, *_check_the_rest(data, invalid)], name, document)
    if problems := [*problems, *check(scenario)]:
        _refuse(problems, name, document)
    return scenario


def _check_the_rest(data: Json, invalid: list[Problem]) -> list[Problem]:
    """Swap each invalid part for a harmless one, so that one run reports every mistake."""
    try:
        rest = deepcopy(data)
        for path in (problem.path for problem in invalid):
            if path[0] == "turns" and len(path) > 1:
                rest["turns"][path[1]] = {"tool_calls": [{"name": "any"}]}
            elif path[0] == "conversations" and len(path) > 3 and path[2] == "turns":
                rest["conversations"][path[1]]["turns"][path[3]] = {"tool_calls": [{"name": "any"}]}
            elif path[0] == "conversations" and len(path) > 1:
                harmless = {"when": {"user": str(path[1])}, "turns": [{"content": ""}]}
                rest["conversations"][path[1]] = harmless
            else:
                rest.pop(str(path[0]), None)
                rest.pop("pluginx", None)
        return list(check(Scenario.model_validate(rest)))
    except (ValidationError, TypeError, LookupError):
        return []


def _refuse(problems: list[Problem], name: str, document: Document | None) -> NoReturn:
    __tracebackhide__ = True
    if document:
        placed = [(each.line or document.line_of(each.path), str(each)) for each in problems]
        lines = [f"{name}:{line}: {text}" for line, text in sorted(placed)]
        if cause := likely_cause(document.text, min(placed)[0]):
            lines[0] += f" {cause}"
    else:
        lines = [f"{name}: {problem}" for problem in problems]
    if len(lines) > MAX_PROBLEMS_SHOWN:
        lines[MAX_PROBLEMS_SHOWN:] = [f"... and {len(lines) - MAX_PROBLEMS_SHOWN} more."]
    raise ScenarioError(jsjson.escape_surrogates("\n".join(lines))) from None
