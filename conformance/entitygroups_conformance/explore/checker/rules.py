"""An edition as a set of clauses, which remembers those that a verdict rests on."""

from collections.abc import Collection


class Undefined(Exception):
    """The clauses do not say what must happen."""


class Refused(Exception):
    """The request must be refused."""

    def __init__(self, error: str) -> None:
        super().__init__(error)
        self.error = error


class Rules:
    """The clauses of one edition."""

    def __init__(self, clauses: Collection[str]) -> None:
        self.clauses = clauses
        self.used: set[str] = set()
        self.broken: list[str] = []  # the clauses under which a request must be refused

    def holds(self, slug: str) -> bool:
        """Whether a clause holds. If so, the verdict rests on it."""
        if slug in self.clauses:
            self.used.add(slug)
        return slug in self.clauses

    def note(self, slug: str, when: object = True) -> None:
        """Record that the program exercises a clause."""
        if when:
            self.holds(slug)

    def need(self, slug: str) -> None:
        """Give up unless a clause holds."""
        if not self.holds(slug):
            raise Undefined

    def forbid(self, slug: str, when: object = True, error: str = "invalid") -> None:
        """Refuse a request under a clause. Without that clause nothing is known of it."""
        if when:
            self.need(slug)
            self.broken.append(slug)
            raise Refused(error)

    def limit(self, slug: str, size: int, most: int, margin: int = 0) -> None:
        """Apply a limit. Within ``margin`` of it, implementations count differently."""
        if size > most + margin:
            self.forbid(slug)
        if size > most - margin:
            raise Undefined
        if size > most // 2:
            self.need(slug)
