// Follows a remedy that an error suggests.

import type { Remedy } from "bayesfold";
import { joinRename } from "../../src/cli/shared/words.js";
import { byId, type Field, fieldOf } from "../dom.js";
import { choiceFor } from "./controls.js";
import { form as settings, types } from "./settings.js";

function reveal(control: HTMLElement): void {
  control.closest("details")?.setAttribute("open", "");
  control.scrollIntoView({ block: "center" });
  control.focus();
}

function changed(control: HTMLElement): void {
  control.dispatchEvent(new Event("change", { bubbles: true }));
}

function setField(field: Field, value: NonNullable<Remedy["value"]>): void {
  if (field.name !== "label") field.value = String(value);
  else
    field.value = [field.value, ...Object.entries(value).map(([from, to]) => joinRename(from, to))].join("\n").trim();
  changed(field);
}

/** Shows the remedy's control in `form`, or else among the settings, and sets it if the remedy has a value. */
export function follow({ option, value }: Remedy, form: HTMLFormElement): void {
  if (option === "types" || option === "ignore") {
    reveal(byId("columns"));
    if (value === undefined) return;
    for (const [name, type] of Object.entries(value)) types.set(name, choiceFor(type) ?? "ignore");
    changed(byId("columns"));
    return;
  }
  const field = fieldOf(form, option) ?? fieldOf(settings, option);
  reveal(field);
  if (value !== undefined) setField(field, value);
}
