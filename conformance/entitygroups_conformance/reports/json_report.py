"""The JSON report: a whole run, from which every other report can be made.

It has the fields of `Run`, `Result` and `Entry`, less those that hold their default, and one
result a line, so that two runs can be compared with diff.
"""

import dataclasses
import datetime
import json
from collections import Counter
from os import PathLike
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

from ..cases.editions import EDITIONS
from ..errors import FileError
from ..files import save
from ..i18n import _
from ..run.results import Run

FORMAT = 1
MAX_BYTES = 256 * 2**20


def render(run: Run) -> str:
    """The report's text."""
    head = {"format": FORMAT, **_plain(dataclasses.replace(run, results=[]))}
    del head["results"]
    results = ",\n".join(json.dumps(_plain(result), ensure_ascii=False) for result in run.results)
    return f'{json.dumps(head, ensure_ascii=False)[:-1]}, "results": [\n{results}\n]}}\n'


def write(run: Run, path: str | PathLike[str]) -> None:
    """Save a run."""
    save(render(run), Path(path))


def read(path: str | PathLike[str]) -> Run:
    """Load a run, or raise FileError with the place and the cause."""
    try:
        with open(path, "rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise ValueError(_("a report takes at most 256 MiB"))
        return _run(json.loads(content.decode("utf-8-sig"), object_pairs_hook=_object))
    except OSError as error:
        raise FileError(path, None, error.strerror or str(error)) from None
    except UnicodeDecodeError:
        raise FileError(path, None, _("a report must be saved as UTF-8")) from None
    except json.JSONDecodeError as error:
        raise FileError(path, error.lineno, f"JSON: {error.msg}") from None
    except (ValueError, RecursionError) as error:
        raise FileError(path, None, str(error)) from None


def _plain(data: Any) -> Any:
    if isinstance(data, tuple | list):
        return [_plain(item) for item in data]
    if dataclasses.is_dataclass(data):
        fields = ((field, getattr(data, field.name)) for field in dataclasses.fields(data))
        return {field.name: _plain(value) for field, value in fields if value != field.default}
    return data


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    _refuse_repeats([name for name, _value in pairs])
    return dict(pairs)


def _refuse_repeats(names: list[str]) -> None:
    if len(set(names)) < len(names):
        [(name, _count)] = Counter(names).most_common(1)
        raise ValueError(_("{name} appears twice").format(name=f"{name!r:.80}"))


def _run(data: Any) -> Run:
    version = data.pop("format", None) if isinstance(data, dict) else None
    if type(version) is not int or version != FORMAT or "results" not in data:
        raise ValueError(_("this is not a report that run --json wrote, in format 1"))
    run: Run = _build(Run, data, "")
    try:
        if datetime.date.fromisoformat(run.date).isoformat() != run.date:
            raise ValueError
    except ValueError:
        raise _wrong(".date", "YYYY-MM-DD", run.date) from None
    for index, result in enumerate(run.results):
        if result.edition not in EDITIONS:
            raise _wrong(f".results[{index}].edition", " | ".join(EDITIONS), result.edition)
    _refuse_repeats([f"{result.edition}/{result.case}" for result in run.results])
    return run


def _build(kind: Any, data: Any, place: str) -> Any:
    """A value of an annotated type, from JSON that must have exactly its shape."""
    container, arguments = get_origin(kind), get_args(kind)
    if container is Literal:
        if data not in arguments:
            raise _wrong(place, " | ".join(arguments), data)
        return data
    shape = list if container else dict if dataclasses.is_dataclass(kind) else kind
    if type(data) is not shape:
        raise _wrong(place, {list: "[...]", dict: "{...}", str: '"..."'}.get(shape, "true"), data)
    if container:
        return container(_build(arguments[0], item, f"{place}[{n}]") for n, item in enumerate(data))
    if shape is not dict:
        return data
    fields = {field.name: field for field in dataclasses.fields(kind)}
    for name in set(data) - set(fields):
        raise _wrong(place or ".", " | ".join(fields), name)
    for name, field in fields.items():
        if name not in data and field.default is field.default_factory:  # it has neither
            raise ValueError(_("{place} is missing").format(place=f"{place}.{name}"))
    return kind(**{name: _build(fields[name].type, data[name], f"{place}.{name}") for name in data})


def _wrong(place: str, expected: str, found: Any) -> ValueError:
    message = _("{place}: expected {expected}, found {found}")
    return ValueError(message.format(place=place, expected=expected, found=f"{found!r:.60}"))
