// Queries by brute force: filter every entity, then sort.

import { checkKey, refuseIf } from "./store.mjs";

const OPERATORS = {
  "=": (order) => order === 0,
  "<": (order) => order < 0,
  "<=": (order) => order <= 0,
  ">": (order) => order > 0,
  ">=": (order) => order >= 0,
};
const SERVED = ["kind", "ancestor", "where", "order", "keys_only", "offset", "limit"];

const microseconds = (time) => BigInt(Date.parse(time)) * 1000n + BigInt(time.slice(-4, -1));
const element = ({ kind, name, id }) => [Buffer.from(kind), rank(name ?? { int: id })];

// A value as a list that sorts in the order of values: its type's place, then its content.
function rank(value) {
  if (value === null) return [0];
  if (typeof value === "boolean") return [2, value];
  if (typeof value === "string") return [3, Buffer.from(value)];
  if ("int" in value) return [1, BigInt(value.int)];
  if ("time" in value) return [1, microseconds(value.time)];
  if ("bytes" in value) return [3, Buffer.from(value.bytes, "base64")];
  if ("float" in value) return value.float === "NaN" ? [4] : [4, Number(value.float)];
  if ("geo" in value) return [5, value.geo];
  if ("key" in value) return [6, value.key.path.map(element)];
  refuseIf(true, "this value cannot be compared");
}

function compare(a, b) {
  if (Buffer.isBuffer(a)) return Buffer.compare(a, b);
  if (!Array.isArray(a)) return a < b ? -1 : a > b ? 1 : 0;
  for (let at = 0; at < Math.min(a.length, b.length); at++) {
    const order = compare(a[at], b[at]);
    if (order) return order;
  }
  return a.length - b.length;
}

function indexed({ key, value }, property) {
  if (property === "__key__") return [rank({ key })];
  const held = Object.hasOwn(value, property) ? [value[property]].flat() : [];
  return held.filter((item) => item?.unindexed === undefined && !item?.entity).map(rank);
}

function check({ kind, ancestor, where = [], order = [], offset, limit, ...rest }) {
  const strange = Object.keys(rest).some((field) => !SERVED.includes(field));
  refuseIf(strange || where.some(({ op }) => !(op in OPERATORS)), "not served", "unsupported");
  for (const key of [ancestor, ...where.map(({ value }) => value?.key)]) if (key) checkKey(key);
  refuseIf(offset < 0 || limit < 0, "the offset or limit is negative");
  const isKey = ({ property }) => property === "__key__";
  refuseIf(where.some((f) => isKey(f) && !f.value?.key), "__key__ compares with a key");
  const byKeyOnly = [...where, ...order].every((part) => isKey(part) && !part.descending);
  refuseIf(!kind && !byKeyOnly, "a kindless query goes by ascending key");
  const ranged = where.filter(({ op }) => op !== "=").map(({ property }) => ({ property }));
  const sorts = order.length ? order : ranged.slice(0, 1);
  const elsewhere = ranged.some(({ property }) => property !== sorts[0].property);
  refuseIf(elsewhere, "inequalities must be on the first sort's property");
  return [...sorts, { property: "__key__" }];
}

export function runQuery(query, entities) {
  const sorts = check(query);
  const { kind, ancestor, where = [], offset = 0, limit = Infinity } = query;
  const meets = (ranked, { op, value }) => OPERATORS[op](compare(ranked, rank(value)));

  // The value by which an entity sorts: its least or greatest within the range, if it has one.
  function sortValue(entity, { property, descending }) {
    const filters = where.filter((filter) => filter.property === property);
    const range = filters.filter(({ op }) => op !== "=");
    if (filters.length && !range.length) return [];
    const values = indexed(entity, property).filter((v) => range.every((f) => meets(v, f)));
    return values.sort(compare).at(descending ? -1 : 0);
  }

  const stem = (key) => key.path.slice(0, ancestor.path.length).map(element);
  const found = entities
    .filter(({ key }) => !kind || key.path.at(-1).kind === kind)
    .filter(({ key }) => !ancestor || compare(stem(key), stem(ancestor)) === 0)
    .filter((entity) => where.every((f) => indexed(entity, f.property).some((v) => meets(v, f))))
    .map((entity) => ({ entity, place: sorts.map((sort) => sortValue(entity, sort)) }))
    .filter(({ place }) => place.every(Boolean))
    .sort((a, b) => {
      const orders = sorts.map((s, at) => compare(a.place[at], b.place[at]) * (s.descending ? -1 : 1));
      return orders.find(Boolean) ?? 0;
    })
    .map(({ entity }) => (query.keys_only ? { key: entity.key, value: {} } : entity));
  return { entities: found.slice(offset, offset + limit), more: found.length > offset + limit };
}
