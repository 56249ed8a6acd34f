"""Right implementations that answer otherwise than the reference. The suite must pass them all."""

from .eventual import EventuallyConsistent, SlowIndexes
from .locking import Locking, Wounding
from .numbering import CountsDown, CountsUp
from .optimistic import AbortsEarly, PinsAtBegin, RefusesAtCommit
from .wrapper import Pessimistic, Unordered, Wrapper

IMPLEMENTATIONS = {
    "reference": Wrapper,
    "reference-with-locks": Pessimistic,
    "aborts-early": AbortsEarly,
    "pins-at-begin": PinsAtBegin,
    "refuses-at-commit": RefusesAtCommit,
    "locks": Locking,
    "locks-and-wounds": Wounding,
    "ids-count-up": CountsUp,
    "ids-count-down": CountsDown,
    "eventually-consistent": EventuallyConsistent,
    "slow-indexes": SlowIndexes,
    "unordered": Unordered,
}
