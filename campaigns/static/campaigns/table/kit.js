// All that a game's module may import. docs/extending.md describes it.
export * from "./ui.js";
export { Actions } from "./actions.js";
export { api } from "./api.js";
export { Clock } from "./clock.js";
export { useDraft, useNewEvents, usePrivate, useTable } from "./context.js";
export { Dialog } from "./dialog.js";
export { OfferButton, OfferForm } from "./forms.js";
export { Hint } from "./hints.js";
export { Log } from "./log.js";
export { Face, Icon, RuleLink, seatClass, SeatMark, SeatName, SeatNames } from "./marks.js";
export { Moment } from "./moments.js";
export { Prompt } from "./prompt.js";
export { Scores } from "./result.js";
export { choices } from "./schema.js";
export { holdsStill, useScreen } from "./screen.js";
export { Seats, SeatTags } from "./seats.js";
export { counted, listed, percent } from "./words.js";
