"""Each case as a YAML file of its own, for the playground and for readers who want a copy."""

import functools
import re
from pathlib import Path

from entitygroups_conformance.cases import notation, strict_yaml
from entitygroups_conformance.cases.model import Case

ONE_CASE = re.compile(r"- .*\n(?:(?: .*)?\n)*")  # its first line, and those indented or blank
ANCHOR, ALIAS = re.compile(r"&([\w-]+)"), re.compile(r"[\s\[]\*([\w-]+)")


def text_of(case: Case) -> str:
    """The case as it is written, or written anew if it borrows a part from another case."""
    found = ONE_CASE.match("".join(lines_of(case.file)[case.line - 1 :]) + "\n")
    if found and set(ALIAS.findall(found[0])) <= set(ANCHOR.findall(found[0])):
        return found[0].rstrip() + "\n"
    return notation.dump([next(data for data in data_of(case.file) if data["id"] == case.id)])


@functools.cache
def lines_of(file: str) -> list[str]:
    return strict_yaml.read_text(Path(file)).splitlines(keepends=True)


@functools.cache
def data_of(file: str) -> list[dict[str, object]]:
    return list(strict_yaml.parse("".join(lines_of(file)), file))
