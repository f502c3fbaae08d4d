export { Art, CardArt } from "./Art";
export { addressOf, api, apiBlob } from "./api";
export { ARROWS } from "./arrows";
export { GameIcon, iconPath, loadIcon } from "./art/icons";
export { asPortrait, iconIn, type Subject, subjectOf } from "./art/subjects";
export { Button, type ButtonProps, FileButton } from "./Button";
export { copyText, isPhone, mediaSignal, randomId, reducedMotion, saveFile, useDebounced, useLatest } from "./browser";
export { AutomationBadge, CardBack, CardFrame, CardStrip, LandTile, LIT } from "./Card";
export * from "./Counted";
export { call, download, useAction, useCall } from "./calls";
export { classes } from "./classes";
export { closeDialogs, confirmFirst, Dialog, openDialog } from "./Dialog";
export { beginDrag } from "./drag";
export { Figure, type FigureProps } from "./Figure";
export { EmptyState, Field, Form, Problem, Segmented, Select, Stepper, TextField, Toggle, toggled } from "./fields";
export { Icon, type IconName, Logo } from "./Icon";
export { hostKey, remembered, seatKey } from "./keys";
export { lazy, lazyDecoration, whenLoaded } from "./lazy";
export { MenuButton, type MenuEntry, type MenuGroup, type MenuItem, MoreButton } from "./Menu";
export { COLOR_NAMES, Pip, Pips, RulesText, Symbols } from "./mana";
export { usePeek } from "./peek";
export { clamp } from "./place";
export {
  type Automation,
  artSource,
  type Card,
  type CardLook,
  type Face,
  faceOf,
  frameClass,
  paintColors,
  pictureSource,
  printedStats,
  typeLine,
} from "./printed";
export { printOut } from "./printing";
export { Sheet } from "./Sheet";
export { messageOf, toast, toastError } from "./toast";
export { type PictureHome, usePicture } from "./uploads";
export * from "./words";
