// What was read, and the controls that change it.

import { make } from "./dom.js";
import type { ColumnSummary, ColumnType, Summary } from "./jobs.js";

const MOST_LISTED = 200;
const TYPE_NAMES: Record<ColumnType, string> = {
  number: "number",
  categorical: "category",
  text: "text",
  identifier: "leave out",
};
const SEPARATORS: Record<string, string> = {
  ",": "commas",
  ";": "semicolons",
  "\t": "tabs",
  "|": "bars",
  " ": "blanks",
};

export function describe(name: string, { rows, columns, sparseColumns, source }: Summary): string {
  const { format, separator, header, decimal, skipLines } = source ?? {};
  return [
    `${name}: ${rows.toLocaleString("en")} rows and ${sparseColumns?.toLocaleString("en") ?? columns.length} columns`,
    separator ? `separated by ${SEPARATORS[separator]}, ${header ? "with a" : "with no"} header` : format,
    decimal === "," && "decimal commas",
    skipLines && `title lines: ${skipLines}`,
  ]
    .filter(Boolean)
    .join(", ");
}

/** The last column that could hold labels, with words preferred to numbers unless it is the very last. */
export function likelyTarget({ columns, rows }: Summary): string {
  const fitting = columns.filter(({ values }) => values.length > 1 && values.length <= Math.min(50, rows / 2));
  const last = columns[columns.length - 1];
  const worded = fitting.findLast(({ type }) => type === "categorical");
  return (fitting.includes(last) ? last : (worded ?? fitting.at(-1) ?? last)).name;
}

export function columnControls(
  columns: readonly ColumnSummary[],
  onChange: (name: string, type: ColumnType) => void,
): HTMLElement[] {
  const controls = columns.slice(0, MOST_LISTED).map(({ name, type, values }) => {
    const options = Object.entries(TYPE_NAMES).map(([value, text]) => new Option(text, value, false, value === type));
    const select = make("select", { ariaLabel: `Type of ${name}` }, ...options);
    select.onchange = () => onChange(name, select.value as ColumnType);
    const title = make(
      "span",
      {},
      make("b", { title: name }, name),
      make("small", {}, values.slice(0, 4).join(", ").slice(0, 80)),
    );
    return make("label", {}, title, select);
  });
  const more = columns.length - controls.length;
  return more > 0 ? [...controls, make("p", { className: "hint" }, `and ${more} more`)] : controls;
}
