export { CardPicker, pickCard } from "./CardPicker";
export { Cautions, useCautions } from "./cautions";
export { cardMeant } from "./meant";
export { useStatuses } from "./statuses";
