// A store in memory. It keeps keys and values in the form that the adapter protocol gives them.

export class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

export function refuseIf(condition, message, status = "invalid") {
  if (condition) throw new Refusal(status, message);
}

const address = (path) => JSON.stringify(path.map(({ kind, name, id }) => [kind, name, id]));
const groupOf = (key) => address(key.path.slice(0, 1));
const isComplete = (element) => "name" in element || "id" in element;
const fits = (text) => text !== "" && Buffer.byteLength(text) <= 500;

export function checkKey({ namespace, path }, mayLackId = false) {
  refuseIf(namespace, "there are no namespaces", "unsupported");
  refuseIf(!path.length, "a key needs a kind");
  refuseIf(!path.slice(0, mayLackId ? -1 : undefined).every(isComplete), "the key is incomplete");
  for (const { kind, name, id } of path) {
    refuseIf(!fits(kind) || !fits(name ?? kind), "a kind or name takes 1 to 500 bytes");
    refuseIf(/^[0-9]/.test(name ?? ""), "a name must not start with a digit");
    refuseIf(id === "0", "an ID must not be 0");
  }
}

function read(entities, keys) {
  keys.forEach((key) => checkKey(key));
  return keys.map((key) => entities.get(address(key.path))?.value ?? null);
}

export class Store {
  entities = new Map();
  versions = new Map();
  lastId = 0;

  get(keys) {
    return read(this.entities, keys);
  }

  scan() {
    return [...this.entities.values()];
  }

  write(mutations) {
    return this.apply(this.prepare(mutations));
  }

  // Check the mutations and complete their keys, avoiding those that are about to be written.
  prepare(mutations, pending = []) {
    const taken = new Set([...mutations, ...pending].map(({ key }) => address(key.path)));
    return mutations.map(({ op, key, value }) => {
      refuseIf(op !== "put" && op !== "delete", `there is no ${op}`, "unsupported");
      checkKey(key, op === "put");
      refuseIf(key.path.some(({ name }) => /^__.*__$/s.test(name)), "the name is reserved");
      for (const item of Object.values(value ?? {}).flat()) if (item?.key) checkKey(item.key);
      let { path } = key;
      if (isComplete(path.at(-1))) return { key, value };
      do path = [...path.slice(0, -1), { kind: path.at(-1).kind, id: String(++this.lastId) }];
      while (this.entities.has(address(path)) || taken.has(address(path)));
      return { key: { path }, value };
    });
  }

  apply(changes) {
    for (const change of changes) {
      if (change.value) this.entities.set(address(change.key.path), change);
      else this.entities.delete(address(change.key.path));
      const group = groupOf(change.key);
      this.versions.set(group, (this.versions.get(group) ?? 0) + 1);
    }
    return changes.map(({ key }) => key);
  }
}

export class Transaction {
  changes = [];

  constructor(store) {
    this.store = store;
  }

  enter(keys) {
    refuseIf(this.ended, "the transaction has ended");
    const groups = new Set([this.group, ...keys.map(groupOf)].filter(Boolean));
    refuseIf(groups.size > 1, "a transaction works on one entity group");
    [this.group] = groups;
  }

  view(keys) {
    this.enter(keys);
    this.snapshot ??= {
      entities: new Map(this.store.entities),
      versions: new Map(this.store.versions),
    };
    return this.snapshot.entities;
  }

  get(keys) {
    return read(this.view(keys), keys);
  }

  scan(ancestor) {
    refuseIf(!ancestor, "a query in a transaction needs an ancestor");
    return [...this.view([ancestor]).values()];
  }

  write(mutations) {
    const changes = this.store.prepare(mutations, this.changes);
    const keys = changes.map(({ key }) => key);
    this.enter(keys);
    this.changes.push(...changes);
    return keys;
  }

  commit() {
    this.enter([]);
    this.end();
    const seen = (this.snapshot ?? this.store).versions.get(this.group);
    const changed = seen !== this.store.versions.get(this.group);
    refuseIf(changed && this.changes.length, "the entity group has changed", "conflict");
    this.store.apply(this.changes);
  }

  end() {
    this.ended = true;
  }
}
