// What each option is called on the page, and how a message names it.

import type { Remedy } from "bayesfold";
import { asFlag } from "../../src/cli/remedies.js";
import { OPTIONS } from "../../src/cli/shared/words.js";

export const MODEL_NAMES = {
  auto: "Automatic",
  blend: "Blend",
  naive: "Mixed, with Gaussian numbers",
  binned: "Mixed, with binned numbers",
  gaussian: "Gaussian",
  multinomial: "Multinomial",
  complement: "Complement",
  bernoulli: "Bernoulli",
  categorical: "Categorical",
  pattern: "Rounded patterns",
};

export const TYPE_NAMES = { number: "number", categorical: "category", text: "text", ignore: "leave out" };

export type ColumnChoice = keyof typeof TYPE_NAMES;

const VALUE_NAMES = new Map([
  ["true", "yes"],
  ["false", "no"],
  [".", "point"],
  [",", "comma"],
  [" ", "space"],
  ["'", "apostrophe"],
]);

/** The values that an option's control offers, each with its name. There are none if the value is typed. */
export function choicesOf(option: string): [value: string, name: string][] | undefined {
  if (option === "model") return Object.entries(MODEL_NAMES);
  const values = OPTIONS[option]?.accepts(true) ? [true, false] : OPTIONS[option]?.choices;
  return values?.map(String).map((value) => [value, VALUE_NAMES.get(value) ?? value]);
}

/** The choice that stands for a type. A column that only identifies its rows is left out. */
export function choiceFor(type: string | null | undefined): ColumnChoice | undefined {
  if (type === "identifier" || type === "unread") return "ignore";
  return type && Object.hasOwn(TYPE_NAMES, type) ? (type as ColumnChoice) : undefined;
}

export function hasControl({ option }: Remedy): boolean {
  return OPTIONS[option]?.label !== undefined;
}

/** The page's wording of a remedy: as a control, and what to set it to. One that has no control is the command's flag. */
export function asControl(remedy: Remedy): string {
  if (!hasControl(remedy)) return `the command's ${asFlag(remedy)}`;
  const { option, value } = remedy;
  const { label } = OPTIONS[option];
  if (value === undefined) return `“${label}”`;
  if (typeof value !== "object" || Array.isArray(value)) {
    return `“${label}: ${choicesOf(option)?.find(([choice]) => choice === String(value))?.[1] ?? value}”`;
  }
  const named = (to: string): string => (option === "types" ? TYPE_NAMES[choiceFor(to) ?? "ignore"] : to);
  return `“${label}: ${Object.entries(value)
    .map(([from, to]) => `${from} → ${named(to)}`)
    .join(", ")}”`;
}
