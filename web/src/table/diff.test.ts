import { expect, test } from "vitest";
import { applied } from "./diff";

const before = () => ({
  objects: { ox: { tapped: false }, elk: { tapped: false } },
  stack: ["jab", "ward", "sap"],
  campaign: { name: "The Long Road", bots: { conduct: false, enemies: false } },
  scene: { title: "The ford" },
});

test("one section gains, changes and loses entries at once", () => {
  const put = { objects: { ox: { tapped: true }, rat: { tapped: false } } };
  expect(applied(before(), { put, drop: { objects: ["elk"] } }).objects).toStrictEqual(put.objects);
});

test("an entry can go with nothing put", () => {
  expect(Object.keys(applied(before(), { drop: { objects: ["ox"] } }).objects)).toEqual(["elk"]);
});

test("a list is spliced in the middle", () => {
  expect(applied(before(), { splice: { stack: [1, 1, ["a", "b"]] } }).stack).toEqual(["jab", "a", "b", "sap"]);
});

test("a change deep within keeps its neighbours", () => {
  const after = applied(before(), { within: { campaign: { within: { bots: { replace: { conduct: true } } } } } });
  expect(after.campaign).toEqual({ name: "The Long Road", bots: { conduct: true, enemies: false } });
});

test("a field is replaced whole, even by null", () => {
  const after = applied(before(), { replace: { scene: null, objects: {} } });
  expect([after.scene, after.objects]).toEqual([null, {}]);
});

test("a field that the server left out for being empty can be filled", () => {
  const after = applied({}, { put: { a: { x: 1 } }, splice: { b: [0, 0, [2]] }, within: { c: { replace: { y: 3 } } } });
  expect(after).toEqual({ a: { x: 1 }, b: [2], c: { y: 3 } });
});

test("the old view is unchanged, and what the diff leaves alone keeps its identity", () => {
  const old = before();
  const after = applied(old, { drop: { objects: ["ox"] }, splice: { stack: [0, 1, []] } });
  expect(old).toEqual(before());
  expect(after.objects.elk).toBe(old.objects.elk);
  expect(after.campaign).toBe(old.campaign);
});
