// An adapter for the small store beside it, which follows the edition gae-2009:
//
//   entitygroups-conformance run "exec:node adapter.mjs" --edition gae-2009

import { createInterface } from "node:readline";
import { runQuery } from "./query.mjs";
import { Refusal, Store, Transaction } from "./store.mjs";

let store, transactions;
const source = (client) => transactions.get(client) ?? store;

function reset() {
  store = new Store();
  transactions = new Map();
}

const requests = {
  hello: () => ({
    name: "node-example",
    version: "1.0",
    features: ["queries", "transactions"],
    consistent: true,
  }),
  reset,
  finish: reset,
  get: ({ client, keys }) => source(client).get(keys),
  write: ({ client, mutations }) => source(client).write(mutations),
  query: ({ client, query }) => runQuery(query, source(client).scan(query.ancestor)),
  begin: ({ client }) => void transactions.set(client, new Transaction(store)),
  commit: ({ client }) => transactions.get(client).commit(),
  rollback: ({ client }) => transactions.get(client).end(),
};

function reply(request) {
  if (!(request.op in requests)) return { error: "unsupported" };
  try {
    return { ok: requests[request.op](request) ?? null };
  } catch (error) {
    if (error instanceof Refusal) return { error: error.status, detail: error.message };
    throw error;
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(reply(JSON.parse(line))));
}
