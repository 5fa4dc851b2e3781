"""Finding the student or the part that a person has typed."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

from cs42lib.common.errors import InputError, quoted
from cs42lib.grading.marks.tables import cell_text


class Lookup:
    """Finds a name from the name itself or its alias, in any letter case and spacing."""

    def __init__(self, kind: str, names_and_aliases: Iterable[tuple[str, str]]) -> None:
        self.kind = kind
        self.names: dict[str, list[str]] = defaultdict(list)
        self.aliases: dict[str, list[str]] = defaultdict(list)
        for name, alias in names_and_aliases:
            self.names[_simplified(name)].append(name)
            if alias:
                self.aliases[_simplified(alias)].append(name)

    def candidates(self, typed: str) -> list[str]:
        """The names that may be meant. One that is typed exactly is the only candidate."""
        key = _simplified(typed)
        found = self.names.get(key) or self.aliases.get(key, [])
        return [typed] if typed in found else found

    def find(self, typed: str) -> str:
        """The one name that was meant. Raises InputError if there isn't exactly one."""
        if not typed:
            raise InputError(f"It names no {self.kind}.")
        found = self.candidates(typed)
        if not found:
            raise InputError(f"gradebook.csv has no {self.kind} named {typed[:100]!r}.")
        if len(found) > 1:
            raise InputError(f"{quoted(typed)} could be {' or '.join(found)}.")
        return found[0]


def _simplified(name: str) -> str:
    """A spreadsheet turns 0071 into 71, so zeros at the start are ignored too."""
    name = unicodedata.normalize("NFKC", cell_text(name)).casefold().replace("’", "'")
    return re.sub(r"^0+(?=\d)", "", " ".join(name.split()))
