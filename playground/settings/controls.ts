// What each option is called on the page, and how a message names it.

import type { Remedy } from "bayesfold";

export interface Control {
  readonly label: string;
  /** Each value with its name. Without them, the value is typed. */
  readonly choices?: readonly (readonly [value: string, name: string])[];
  readonly placeholder?: string;
  /** From the field's text to the option's value. */
  readonly parse?: (text: string) => unknown;
}

const YES_OR_NO = {
  choices: [
    ["true", "yes"],
    ["false", "no"],
  ],
  parse: (text: string) => text === "true",
} as const;

export const READING_CONTROLS = {
  separator: { label: "Separator", placeholder: "a mark, or tab", parse: separatorIn },
  header: { label: "Header", ...YES_OR_NO },
  decimal: {
    label: "Decimal mark",
    choices: [
      [".", "point"],
      [",", "comma"],
    ],
  },
  thousands: {
    label: "Thousands mark",
    choices: [
      [",", "comma"],
      [".", "point"],
      [" ", "space"],
      ["'", "apostrophe"],
    ],
  },
  na: { label: "Gap marks", placeholder: "NA,N/A,NaN,null,?", parse: (text) => text.split(",") },
  skipLines: { label: "Lines to skip", parse: Number },
  quotes: { label: "Quotes", ...YES_OR_NO },
  escape: { label: "Escape mark", placeholder: '"' },
  encoding: { label: "Encoding", placeholder: "utf-8" },
  sheet: { label: "Sheet", placeholder: "name or number" },
  firstIndex: {
    label: "First LIBSVM index",
    choices: [
      ["0", "0"],
      ["1", "1"],
    ],
    parse: Number,
  },
} satisfies Record<string, Control>;

export const MODEL_NAMES = {
  blend: "Blend",
  auto: "Mixed, with Gaussian numbers",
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

const CONTROLS: Readonly<Record<string, Control>> = {
  ...READING_CONTROLS,
  target: { label: "Target" },
  label: { label: "Rename labels" },
  model: { label: "Model", choices: Object.entries(MODEL_NAMES) },
  folds: { label: "Folds" },
  seed: { label: "Seed" },
  types: { label: "Columns" },
  ignore: { label: "Columns: leave out" },
  keep: { label: "Columns to copy" },
};

function separatorIn(text: string): string {
  return text === "tab" ? "\t" : text === "space" ? " " : text;
}

/** The choice that stands for a type. A column that only identifies its rows is left out. */
export function choiceFor(type: string | null | undefined): ColumnChoice | undefined {
  if (type === "identifier" || type === "unread") return "ignore";
  return type && Object.hasOwn(TYPE_NAMES, type) ? (type as ColumnChoice) : undefined;
}

/** The page's wording of a remedy: as a control, and what to set it to. */
export function asControl({ option, value }: Remedy): string {
  const { label, choices } = CONTROLS[option] ?? { label: option };
  if (value === undefined) return `“${label}”`;
  if (typeof value !== "object" || Array.isArray(value)) {
    return `“${label}: ${choices?.find(([choice]) => choice === String(value))?.[1] ?? value}”`;
  }
  const named = (to: string): string => (option === "types" ? TYPE_NAMES[choiceFor(to) ?? "ignore"] : to);
  return `“${label}: ${Object.entries(value)
    .map(([from, to]) => `${from} → ${named(to)}`)
    .join(", ")}”`;
}
