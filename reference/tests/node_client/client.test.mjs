// Run by test_server_clients.py, which names the server in the environment.
import assert from "node:assert/strict";
import { test } from "node:test";

import { Datastore, PropertyFilter, or } from "@google-cloud/datastore";
import { PassThroughClient } from "google-auth-library";

const [NOT_FOUND, ALREADY_EXISTS, ABORTED] = [5, 6, 10];

assert.ok(process.env.DATASTORE_EMULATOR_HOST);

// Without an authClient, the library looks for credentials even when it has an emulator.
const connect = (options) => new Datastore({ authClient: new PassThroughClient(), ...options });
const store = connect();

test("values come back, under an assigned ID", async () => {
  const key = store.key(["Story"]);
  const data = {
    text: "olá 世界",
    long: "x".repeat(2000),
    list: [1, 2.5, null, true],
    bytes: Buffer.from([0, 255]),
    when: new Date(1234567890123),
    inner: { empty: [] },
    where: store.geoPoint({ latitude: 1, longitude: -2 }),
    other: store.key(["Story", "tale"]),
  };
  await store.save({ key, data, excludeFromIndexes: ["long"] });
  const [{ [store.KEY]: stored, ...found }] = await store.get(key);
  assert.equal(stored.id, key.id);
  assert.deepEqual(found, { ...data, where: { latitude: 1, longitude: -2 } });
});

test("a named database is apart, and refusals have their codes", async () => {
  const named = connect({ databaseId: "named", namespace: "space" });
  const key = named.key(["Once", store.int("9007199254740993")]);
  await named.insert({ key, data: {} });
  await assert.rejects(named.insert({ key, data: {} }), { code: ALREADY_EXISTS });
  await assert.rejects(store.update({ key, data: {} }), { code: NOT_FOUND });
  const [[found]] = await named.runQuery(named.createQuery("Once"));
  assert.equal(found[store.KEY].id, "9007199254740993");
});

test("queries page, filter and aggregate", async () => {
  const numbers = [...Array(400).keys()];
  await store.save(numbers.map((n) => ({ key: store.key(["Page", n + 1]), data: { n } })));
  const pages = () => store.createQuery("Page");
  const [first, { endCursor }] = await store.runQuery(pages().order("n").limit(350));
  const [rest, { moreResults }] = await store.runQuery(pages().order("n").start(endCursor));
  assert.deepEqual([...first, ...rest].map(({ n }) => n), numbers);
  assert.equal(moreResults, Datastore.NO_MORE_RESULTS);

  const ends = or([new PropertyFilter("n", "<", 2), new PropertyFilter("n", "=", 399)]);
  const totals = store.createAggregationQuery(pages().filter(ends)).count("all").sum("n", "sum");
  assert.deepEqual((await store.runAggregationQuery(totals))[0], [{ all: 3, sum: 400 }]);
});

test("of two transactions on one counter, the second is aborted", async () => {
  const key = store.key(["Counter", "hits"]);
  const [winner, loser] = [store.transaction(), store.transaction()];
  await winner.run(); // the loser is begun by its first read
  for (const [transaction, by] of [[winner, "winner"], [loser, "loser"]]) {
    await transaction.get(key);
    transaction.save({ key, data: { by } });
  }
  await winner.commit();
  await assert.rejects(loser.commit(), { code: ABORTED });
  assert.equal((await store.get(key))[0].by, "winner");
});
