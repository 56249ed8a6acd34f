import { createInterface } from "node:readline";

const entities = new Map();

const requests = {
  hello: () => ({ name: "first", version: "0.1" }),
  reset: () => entities.clear(),
  finish: () => entities.clear(),
  get: ({ keys }) => keys.map((key) => entities.get(JSON.stringify(key)) ?? null),
  write: ({ mutations }) =>
    mutations.map(({ op, key, value }) => {
      if (op === "delete") entities.delete(JSON.stringify(key));
      else entities.set(JSON.stringify(key), value);
      return key;
    }),
};

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  const answer = requests[request.op];
  console.log(JSON.stringify(answer ? { ok: answer(request) ?? null } : { error: "unsupported" }));
}
