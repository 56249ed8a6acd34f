"""Models, keys, queries and transactions, with the API of App Engine's ``db``."""

import sys
from typing import TYPE_CHECKING

from entitygroups.core.errors import (
    BadArgumentError,
    BadFilterError,
    BadKeyError,
    BadQueryError,
    BadRequestError,
    BadValueError,
    Error,
    NeedIndexError,
    OutcomeUnknownError,
    StoreError,
    TransactionFailedError,
    UnavailableError,
)
from entitygroups.core.locks import MustWaitError
from entitygroups.db import namespace_manager, users
from entitygroups.db.connection import Connection, connect
from entitygroups.db.current_transaction import is_in_transaction
from entitygroups.db.datatypes import (
    IM,
    Blob,
    ByteString,
    Category,
    Email,
    GeoPt,
    Link,
    PhoneNumber,
    PostalAddress,
    Rating,
    Text,
)
from entitygroups.db.errors import (
    BadPropertyError,
    CommittedButStillApplying,
    ConfigurationError,
    DerivedPropertyError,
    DuplicatePropertyError,
    EntityNotFoundError,
    InternalError,
    KindError,
    NotSavedError,
    PropertyError,
    QueryNotFoundError,
    ReferencePropertyResolveError,
    ReservedWordError,
    Rollback,
    Timeout,
    TransactionNotFoundError,
)
from entitygroups.db.expando import Expando
from entitygroups.db.ids import (
    KEY_RANGE_COLLISION,
    KEY_RANGE_CONTENTION,
    KEY_RANGE_EMPTY,
    allocate_id_range,
    allocate_ids,
)
from entitygroups.db.instances import KINDS, class_for_kind
from entitygroups.db.keys import Key
from entitygroups.db.left_out import LeftOutFinder
from entitygroups.db.metaclass import PropertiedClass, check_reserved_word, initialize_properties
from entitygroups.db.model import Model, model_is_projection, to_dict
from entitygroups.db.operations import delete, get, put
from entitygroups.db.options import (
    ALLOWED,
    EVENTUAL_CONSISTENCY,
    INDEPENDENT,
    MANDATORY,
    NESTED,
    STRONG_CONSISTENCY,
    create_config,
    create_transaction_options,
)
from entitygroups.db.properties.base import AUTO_UPDATE_UNCHANGED, Property
from entitygroups.db.properties.lists import ListProperty, StringListProperty
from entitygroups.db.properties.scalars import (
    BlobProperty,
    BooleanProperty,
    ByteStringProperty,
    CategoryProperty,
    ComputedProperty,
    EmailProperty,
    FloatProperty,
    GeoPtProperty,
    IMProperty,
    IntegerProperty,
    LinkProperty,
    PhoneNumberProperty,
    PostalAddressProperty,
    RatingProperty,
    StringProperty,
    TextProperty,
    UnindexedProperty,
    UserProperty,
)
from entitygroups.db.properties.times import DateProperty, DateTimeProperty, TimeProperty
from entitygroups.db.queries.gql_query import GqlQuery
from entitygroups.db.queries.query import Query, query_descendants
from entitygroups.db.references import ReferenceProperty, SelfReferenceProperty
from entitygroups.db.transactions import (
    Transaction,
    non_transactional,
    run_in_read_only_transaction,
    run_in_read_only_transaction_options,
    run_in_transaction,
    run_in_transaction_custom_retries,
    run_in_transaction_options,
    transactional,
)
from entitygroups.db.users import User

Reference = ReferenceProperty
SelfReference = SelfReferenceProperty
URLProperty = LinkProperty
ValidationError = BadValueError
RunInTransaction = run_in_transaction
RunInTransactionCustomRetries = run_in_transaction_custom_retries
save = put
_initialize_properties, _kind_map = initialize_properties, KINDS  # private, but widely used

__all__ = [
    "ALLOWED",
    "AUTO_UPDATE_UNCHANGED",
    "EVENTUAL_CONSISTENCY",
    "IM",
    "INDEPENDENT",
    "KEY_RANGE_COLLISION",
    "KEY_RANGE_CONTENTION",
    "KEY_RANGE_EMPTY",
    "MANDATORY",
    "NESTED",
    "STRONG_CONSISTENCY",
    "BadArgumentError",
    "BadFilterError",
    "BadKeyError",
    "BadPropertyError",
    "BadQueryError",
    "BadRequestError",
    "BadValueError",
    "Blob",
    "BlobProperty",
    "BooleanProperty",
    "ByteString",
    "ByteStringProperty",
    "Category",
    "CategoryProperty",
    "CommittedButStillApplying",
    "ComputedProperty",
    "ConfigurationError",
    "Connection",
    "DateProperty",
    "DateTimeProperty",
    "DerivedPropertyError",
    "DuplicatePropertyError",
    "Email",
    "EmailProperty",
    "EntityNotFoundError",
    "Error",
    "Expando",
    "FloatProperty",
    "GeoPt",
    "GeoPtProperty",
    "GqlQuery",
    "IMProperty",
    "IntegerProperty",
    "InternalError",
    "Key",
    "KindError",
    "Link",
    "LinkProperty",
    "ListProperty",
    "Model",
    "MustWaitError",
    "NeedIndexError",
    "NotSavedError",
    "OutcomeUnknownError",
    "PhoneNumber",
    "PhoneNumberProperty",
    "PostalAddress",
    "PostalAddressProperty",
    "PropertiedClass",
    "Property",
    "PropertyError",
    "Query",
    "QueryNotFoundError",
    "Rating",
    "RatingProperty",
    "Reference",
    "ReferenceProperty",
    "ReferencePropertyResolveError",
    "ReservedWordError",
    "Rollback",
    "RunInTransaction",
    "RunInTransactionCustomRetries",
    "SelfReference",
    "SelfReferenceProperty",
    "StoreError",
    "StringListProperty",
    "StringProperty",
    "Text",
    "TextProperty",
    "TimeProperty",
    "Timeout",
    "Transaction",
    "TransactionFailedError",
    "TransactionNotFoundError",
    "URLProperty",
    "UnavailableError",
    "UnindexedProperty",
    "User",
    "UserProperty",
    "ValidationError",
    "allocate_id_range",
    "allocate_ids",
    "check_reserved_word",
    "class_for_kind",
    "connect",
    "create_config",
    "create_transaction_options",
    "delete",
    "get",
    "is_in_transaction",
    "model_is_projection",
    "namespace_manager",
    "non_transactional",
    "put",
    "query_descendants",
    "run_in_read_only_transaction",
    "run_in_read_only_transaction_options",
    "run_in_transaction",
    "run_in_transaction_custom_retries",
    "run_in_transaction_options",
    "save",
    "to_dict",
    "transactional",
    "users",
]

sys.meta_path.append(LeftOutFinder)

if not TYPE_CHECKING:  # a type checker would take every misspelt name for Any
    from entitygroups.db.left_out import explain_missing as __getattr__  # noqa: F401
