import { expect, test } from "vitest";
import { withBothChanges } from "./merging";

const base = { scene: { title: "Mill", notes: "A miller", parts: [1] } };
const edited = (fields: object) => ({ scene: { ...base.scene, ...fields } });

test("changes to different fields are joined", () => {
  const joined = withBothChanges(base, edited({ title: "Weir" }), edited({ text: "Damp", parts: [] }));
  expect(joined).toEqual(edited({ title: "Weir", text: "Damp", parts: [] }));
});

test("two changes to one field or one list are not", () => {
  expect(withBothChanges(base, edited({ notes: "A ghost" }), edited({ notes: "An ogre" }))).toBeUndefined();
  expect(withBothChanges(base, edited({ parts: [1, 2] }), edited({ parts: [3] }))).toBeUndefined();
});
