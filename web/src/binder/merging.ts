/** Joining two texts that were made from one, where they changed different things. */
const CLASH = Symbol("clash");

type Fields = Record<string, unknown>;

const hasFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const fieldsOf = (...values: object[]) => [...new Set(values.flatMap(Object.keys))];

function same(one: unknown, other: unknown): boolean {
  if (typeof one !== "object" || typeof other !== "object" || !one || !other) return one === other;
  return fieldsOf(one, other).every((field) => same((one as Fields)[field], (other as Fields)[field]));
}

/** A list is taken whole, since items that have moved cannot be told from items that have changed. */
function join(base: unknown, one: unknown, other: unknown): unknown {
  if (same(one, other) || same(base, other)) return one;
  if (same(base, one)) return other;
  if (!(hasFields(base) && hasFields(one) && hasFields(other))) return CLASH;
  const fields = fieldsOf(one, other).map((field) => [field, join(base[field], one[field], other[field])]);
  if (fields.some(([, value]) => value === CLASH)) return CLASH;
  return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
}

/** Undefined if both changed the same field. */
export function withBothChanges<Body>(base: unknown, one: Body, other: Body): Body | undefined {
  const joined = join(base, one, other);
  return joined === CLASH ? undefined : (joined as Body);
}
