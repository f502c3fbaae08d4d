export { CardPicker, pickCard } from "./CardPicker";
export { useStatuses } from "./statuses";
