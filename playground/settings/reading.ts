// The reading options, which the data and the file to score each have.

import { PLAIN_READERS } from "../../src/cli/shared/words.js";
import { LAYOUT_OPTIONS, type LayoutOptions } from "../../src/io/options.js";
import type { Entry } from "../../src/option-table.js";
import { type Field, make } from "../dom.js";
import { stillApplies } from "./carry-over.js";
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

  /** The one that the options were set for. */
  #file: File | undefined;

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

  /** Clears the options if they were set for an earlier file, and do not suit this one. */
  async turnTo(file: File): Promise<void> {
    const [last, { options }] = [this.#file, this];
    if (last && last !== file && Object.keys(options).length > 0 && !(await stillApplies(options, file, last))) {
      this.clear("Reading options (cleared for this file)");
    }
    this.#file = file;
  }

  clear(summary = "Reading options"): void {
    for (const { field } of this.#fields) field.value = "";
    this.#summary.textContent = summary;
  }

  /** Shows how many options are set, because their fields may be folded away. */
  #count(): void {
    const { length } = Object.keys(this.options);
    this.#summary.textContent = length > 0 ? `Reading options (${length} set)` : "Reading options";
  }
}
