"""Google's ``testbed``, which here also gives each test an empty datastore for ``entitygroups.db``.

It needs Google's SDK, which goes on providing every other stub.
"""

from contextlib import ExitStack
from typing import Any

from google.appengine.api import full_app_id
from google.appengine.datastore.datastore_stub_util import (
    MasterSlaveConsistencyPolicy,
    PseudoRandomHRConsistencyPolicy,
)
from google.appengine.ext import testbed as google

from entitygroups.core.errors import BadArgumentError
from entitygroups.db.namespace_manager import restoring_namespace
from entitygroups.db.testing import Sandbox


class Testbed(google.Testbed):  # type: ignore[misc]
    """``datastore`` is the test's Sandbox, once ``init_datastore_v3_stub`` has been called."""

    __test__ = False  # pytest would take the name for a class of tests

    def __init__(self) -> None:
        super().__init__()
        self._cleanup = ExitStack()

    def init_datastore_v3_stub(
        self,
        enable: bool = True,
        datastore_file: str | None = None,
        use_sqlite: bool = False,
        auto_id_policy: str = google.AUTO_ID_POLICY_SEQUENTIAL,
        **options: Any,
    ) -> None:
        if datastore_file is not None:
            raise BadArgumentError("db cannot read the file of Google's stub; put the entities")
        consistency = consistency_of(options.get("consistency_policy"))
        super().init_datastore_v3_stub(enable, None, use_sqlite, auto_id_policy, **options)
        self._cleanup.close()
        if not enable:
            return
        required, root = options.get("require_indexes", False), options.get("root_path")
        self.datastore = Sandbox(
            "datastore",
            full_app_id.get(),
            consistency=consistency,
            auto_id_policy=auto_id_policy,
            index_file=f"{root}/index.yaml" if root and required else None,
            require_indexes=required,
        )
        self._cleanup.enter_context(restoring_namespace())
        self._cleanup.enter_context(self.datastore)

    def deactivate(self) -> None:
        self._cleanup.close()
        super().deactivate()


def consistency_of(policy: Any) -> float:
    if policy is None or isinstance(policy, MasterSlaveConsistencyPolicy):
        return 1
    if not isinstance(policy, PseudoRandomHRConsistencyPolicy):
        raise BadArgumentError("for lag in db, use a PseudoRandomHRConsistencyPolicy")
    return float(policy.probability)


def __getattr__(name: str) -> Any:
    """The constants and errors are Google's own."""
    return getattr(google, name)
