import type { Diff } from "../generated/types";

/** `before` with a diff applied. Whatever the diff does not touch keeps its identity, so that it need not be redrawn. */
export function applied<Shape extends object>(before: Shape, diff: Diff): Shape {
  const { put = {}, drop = {}, replace = {}, splice = {}, within = {} } = diff;
  const after = { ...before, ...replace } as Record<string, unknown>;
  for (const field of new Set([...Object.keys(put), ...Object.keys(drop)])) {
    const section = { ...(after[field] as object), ...put[field] };
    for (const key of drop[field] ?? []) delete section[key];
    after[field] = section;
  }
  for (const [field, [start, removed, items]] of Object.entries(splice)) {
    after[field] = ((after[field] ?? []) as unknown[]).toSpliced(start, removed, ...items);
  }
  for (const [field, inner] of Object.entries(within)) after[field] = applied((after[field] ?? {}) as object, inner);
  return after as Shape;
}
