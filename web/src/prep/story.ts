import { computed } from "@preact/signals";
import type { PartView } from "../generated/types";
import { view } from "../table";
import type { IconName } from "../ui";

export const story = computed(() => view.value.story);

export const PART_ICONS: Record<PartView["kind"], IconName> = {
  passage: "chat",
  choice: "shuffle",
  check: "die",
  task: "door",
  fight: "sword",
};
