"""The errors of Python models. Those of the datastore itself are in ``core.errors``."""

from entitygroups.core.errors import BadValueError, Error


class Rollback(Error):
    """Raise it in a transaction to drop the writes and return None."""


class NotSavedError(Error):
    """The instance has no key yet."""


class KindError(BadValueError):
    """The kind has no model class, or not the expected one."""


class PropertyError(Error):
    """A query names a property that is unknown or not indexed."""


class BadPropertyError(Error):
    """Never raised here; applications may catch it."""


class DuplicatePropertyError(Error):
    """Two properties of a model have one name."""


class ConfigurationError(Error):
    """A model or a property is declared wrongly."""


class ReservedWordError(Error):
    """A property has a name that models need for themselves."""


class DerivedPropertyError(Error):
    """A computed property cannot be assigned."""


class ReferencePropertyResolveError(Error):
    """A reference points at no entity."""


class Timeout(Error):
    """Never raised here; applications may catch it."""


class CommittedButStillApplying(Timeout):
    """Never raised here; applications may catch it."""


class InternalError(Error):
    """Never raised here; applications may catch it."""


class EntityNotFoundError(Error):
    """Never raised here; applications may catch it."""


class QueryNotFoundError(Error):
    """Never raised here; applications may catch it."""


class TransactionNotFoundError(Error):
    """Never raised here; applications may catch it."""
