// The reading options, which the data and the file to score each have.

import type { InspectOptions } from "bayesfold/workflows";
import { type Field, make } from "../dom.js";
import { type Control, READING_CONTROLS } from "./controls.js";

export type Reading = Pick<InspectOptions, keyof typeof READING_CONTROLS>;

function fieldFor(name: string, { choices, placeholder = "decide" }: Control): Field {
  if (!choices) return make("input", { name, placeholder, autocapitalize: "off", spellcheck: false });
  return make("select", { name }, new Option("decide", ""), ...choices.map(([value, text]) => new Option(text, value)));
}

export class ReadingFields {
  readonly #summary = make("summary", {}, "Reading options");
  readonly #fields = Object.entries<Control>(READING_CONTROLS).map(([name, control]) => ({
    control,
    field: fieldFor(name, control),
  }));

  constructor(details: HTMLElement) {
    const labels = this.#fields.map(({ control, field }) => make("label", {}, control.label, field));
    details.append(this.#summary, make("div", { className: "fields" }, ...labels));
    details.addEventListener("change", () => this.#count());
  }

  /** Only those that are set. */
  get options(): Reading {
    const given = this.#fields.filter(({ field }) => field.value !== "");
    return Object.fromEntries(
      given.map(({ control, field: { name, value } }) => [name, control.parse ? control.parse(value) : value]),
    );
  }

  /** Clears all but these. */
  keepOnly(kept: Reading): void {
    for (const { field } of this.#fields) if (!(field.name in kept)) field.value = "";
    this.#count();
  }

  /** The fields may be folded away, and must not act unseen. */
  #count(): void {
    const { length } = Object.keys(this.options);
    this.#summary.textContent = length > 0 ? `Reading options (${length} set)` : "Reading options";
  }
}
