// Errors and warnings.

import { BayesfoldError, type Remedy } from "bayesfold";
import { byId, make } from "../dom.js";
import { asControl, hasControl } from "../settings/controls.js";
import { follow } from "../settings/remedies.js";
import { Cancelled } from "../worker/runner.js";

/** An error's text, in which each remedy is a button that works on `form`. */
export function explained(error: Error, form: HTMLFormElement): (Node | string)[] {
  const button = (remedy: Remedy): HTMLElement =>
    make("button", { type: "button", className: "remedy", onclick: () => follow(remedy, form) }, asControl(remedy));
  const parts = error instanceof BayesfoldError ? [error.parts].flat() : [error.message];
  return parts.map((part) => (typeof part === "string" ? part : hasControl(part) ? button(part) : asControl(part)));
}

export function showProblem(error: Error, form: HTMLFormElement): void {
  if (error instanceof Cancelled) return;
  byId("message").replaceChildren(...explained(error, form));
  byId("problem").hidden = false;
}

export function hideProblem(): void {
  byId("message").replaceChildren();
  byId("problem").hidden = true;
}

export function warningItems(warnings: readonly string[]): HTMLElement[] {
  return Array.from(new Set(warnings), (warning) => make("li", {}, warning));
}
