export { CardPicker, pickCard } from "./CardPicker";
export { cardMeant } from "./meant";
export { useStatuses } from "./statuses";
