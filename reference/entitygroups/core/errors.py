"""What can go wrong. Where Google's SDK has a class for an error, ours has the same name."""


class Error(Exception):
    """The base of every error. ``clause`` names the rule that was broken, if one was."""

    def __init__(self, *args: object, clause: str | None = None) -> None:
        super().__init__(*args)
        self.clause = clause

    def __str__(self) -> str:
        return super().__str__() + (f" [{self.clause}]" if self.clause else "")


class InvalidError(Error):
    """The request breaks a rule, and would be refused again if repeated."""


class BadArgumentError(InvalidError):
    """An argument cannot be used."""


class BadFilterError(InvalidError):
    """A query filter cannot be served."""


class BadKeyError(InvalidError):
    """A key is malformed or incomplete."""


class BadQueryError(InvalidError):
    """A query cannot be served."""


class BadRequestError(InvalidError):
    """The operation is not allowed here."""


class BadValueError(InvalidError):
    """A name or a property value cannot be stored."""


class ExistsError(Error):
    """An insert found an entity at its key."""


class MissingError(Error):
    """An update found no entity at its key."""


class PreconditionError(Error):
    """The request is valid, but the datastore is not in the state that it needs."""


class NeedIndexError(PreconditionError):
    """A query needs a composite index that is not declared."""


class TooOldError(PreconditionError):
    """A read asks for a moment that is no longer kept."""


class TransactionFailedError(Error):
    """Another transaction or write came first, so nothing of this one was applied."""


class StoreError(Error):
    """The store cannot be opened, read or written."""


class UnavailableError(StoreError):
    """The store cannot be reached for now, and nothing was written."""


class OutcomeUnknownError(StoreError):
    """Contact was lost during a commit, which may or may not have been applied."""
