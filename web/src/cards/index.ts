export { CardPicker, type CardPickerProps, pickCard } from "./CardPicker";
export { editCard } from "./Editor";
export { SearchBox } from "./SearchBox";
