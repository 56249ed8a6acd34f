"""Transfers between entity groups, and an audit that finds any that was torn or lost.

As a script, it makes transfers on a store and prints the receipt of each once it is committed.
"""

import itertools
import random
import sys
from collections import Counter

from entitygroups.core.errors import TransactionFailedError
from entitygroups.core.keys import partition_of
from entitygroups.core.mutations import Mutation
from entitygroups.core.transactions import Transaction
from entitygroups.core.values import frozen
from entitygroups.query import Order, Query, run
from entitygroups.stores.encoding.keys import encode_path, encode_scope
from entitygroups.stores.opening import open_datastore
from entitygroups.stores.rows import layout
from entitygroups.stores.rows.reading import chunks
from entitygroups.stores.search.indexes import EVERY_PROPERTY, Index

BANK = partition_of("bank")
ACCOUNTS = [BANK.key("Account", number) for number in range(1, 9)]
OPENING_BALANCE = 1000


def open_bank(spec):
    return open_datastore(spec, "datastore", BANK.app)


def open_accounts(datastore, accounts=ACCOUNTS):
    datastore.write([Mutation(key, frozen({"balance": OPENING_BALANCE})) for key in accounts])


def transfer(datastore, source, target, amount):
    """Return the ID of the receipt, which is stored under the source."""
    while True:
        transaction = Transaction(datastore)
        try:
            giver, taker = transaction.get([source, target])
            receipt = {"to": target, "amount": amount, "memo": ("x" * 500,) * (amount % 4)}
            *_, key = transaction.write(
                [
                    Mutation(source, frozen({"balance": giver.properties["balance"] - amount})),
                    Mutation(target, frozen({"balance": taker.properties["balance"] + amount})),
                    Mutation(source.child("Receipt"), frozen(receipt)),
                ]
            )
            transaction.commit()
            return key.identifier
        except TransactionFailedError:
            continue
        finally:
            transaction.rollback()


def random_transfer(datastore, chance, accounts=ACCOUNTS):
    return transfer(datastore, *chance.sample(accounts, 2), chance.randint(1, 99))


def audit(datastore, acknowledged):
    """Check a store that is at rest, and return the number of its receipts."""
    accounts = run(Query(BANK, "Account"), datastore).entities
    receipts = run(Query(BANK, "Receipt"), datastore).entities

    stored = [receipt.key.identifier for receipt in receipts]
    assert len(set(stored)) == len(stored), "an ID was issued twice"
    assert len(set(acknowledged)) == len(acknowledged), "an ID was acknowledged twice"
    assert set(acknowledged) <= set(stored), "an acknowledged commit was lost"

    moved = Counter()
    for key, receipt, *_ in receipts:
        moved[key.parent] -= receipt["amount"]
        moved[receipt["to"]] += receipt["amount"]
    balances = {key: account["balance"] for key, account, *_ in accounts}
    assert sum(balances.values()) == OPENING_BALANCE * len(accounts) > 0
    assert balances == {key: OPENING_BALANCE + moved[key] for key in balances}

    by_amount = run(Query(BANK, "Receipt", orders=[Order("amount", True), Order("to")]), datastore)
    assert sorted(entity.key for entity in by_amount.entities) == [one.key for one in receipts]
    with datastore.storage.reading() as rows:
        listed = {row for found in chunks(rows, layout.under(layout.PROPERTY)) for row in found}
    assert listed == {
        layout.PROPERTY + encode_scope(BANK, entity.key.kind) + entry
        for entity in accounts + receipts
        for entry in Index(BANK, None, EVERY_PROPERTY).entries_of(
            entity, encode_path(entity.key.path)
        )
    }
    return len(receipts)


if __name__ == "__main__":
    spec, seed, *count = sys.argv[1:]
    bank, chance = open_bank(spec), random.Random(seed)
    for _ in range(int(*count)) if count else itertools.count():
        sys.stdout.write(f"{random_transfer(bank, chance)}\n")
        sys.stdout.flush()
    bank.storage.close()
