// The reading options, which the data and the file to score each have.

import { PLAIN_READERS } from "../../src/cli/shared/words.js";
import { LAYOUT_OPTIONS, type LayoutOptions } from "../../src/io/options.js";
import type { Entry } from "../../src/option-table.js";
import { type Field, make } from "../dom.js";
import { choicesOf } from "./controls.js";

export type Reading = LayoutOptions;

function fieldFor(name: string, { placeholder = "decide" }: Entry): Field {
  const choices = choicesOf(name);
  if (!choices) return make("input", { name, placeholder, autocapitalize: "off", spellcheck: false });
  return make("select", { name }, new Option("decide", ""), ...choices.map(([value, text]) => new Option(text, value)));
}

function valueIn({ value }: Field, { argument, syntax }: Entry): unknown {
  if (!argument) return value === "true";
  return syntax ? PLAIN_READERS[syntax as keyof typeof PLAIN_READERS](value) : value;
}

export class ReadingFields {
  readonly #summary = make("summary", {}, "Reading options");
  readonly #fields = Object.entries<Entry>(LAYOUT_OPTIONS).map(([name, entry]) => ({
    entry,
    field: fieldFor(name, entry),
  }));

  constructor(details: HTMLElement) {
    const labels = this.#fields.map(({ entry, field }) => make("label", {}, entry.label ?? field.name, field));
    details.append(this.#summary, make("div", { className: "fields" }, ...labels));
    details.addEventListener("change", () => this.#count());
  }

  /** The options whose fields are filled in. */
  get options(): Reading {
    const given = this.#fields.filter(({ field }) => field.value !== "");
    return Object.fromEntries(given.map(({ entry, field }) => [field.name, valueIn(field, entry)]));
  }

  /** Clears every field that `kept` does not name. */
  keepOnly(kept: Reading): void {
    for (const { field } of this.#fields) if (!(field.name in kept)) field.value = "";
    this.#count();
  }

  /** Shows how many options are set, because their fields may be folded away. */
  #count(): void {
    const { length } = Object.keys(this.options);
    this.#summary.textContent = length > 0 ? `Reading options (${length} set)` : "Reading options";
  }
}
