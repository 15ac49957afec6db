// How a cell is read as a category or as words. Fitting and scoring both read cells this way.

import type { TokenOptions } from "../../../data/text/tokenizer.js";
import { fail, show } from "../../../errors.js";
import type { TrainingSource } from "../../../io/columns/names.js";
import { type CellReading, DEFAULT_NA } from "../../../parameters/cells.js";
import type { Label } from "../../../parameters/shapes.js";
import { respell } from "../../../parameters/tokens.js";
import type { TypeKind } from "../dialects/dialect.js";
import type { Dialect } from "../dialects/dialects.js";
import type { SqlColumn } from "./schema.js";

/** How a training file wrote its numbers, dates and gaps. */
export type Notation = Partial<Pick<TrainingSource, "na" | "decimal" | "thousands" | "dates" | "units" | "clocks">>;

/**
 * A cell's text if it has a type of this kind, and otherwise NULL. It is safe to cast: a planner casts a constant at
 * once, even in a branch of a CASE that no row takes.
 */
export function textIf(dialect: Dialect, cell: string, kind: TypeKind): string {
  return `(CASE WHEN ${dialect.hasType(cell, kind)} THEN ${dialect.asText(cell)} END)`;
}

/** Whether a trimmed text is a gap among numbers or dates, where a mark may be in any letter case. */
export function isMarked(dialect: Dialect, text: string, { na = DEFAULT_NA }: Notation): string {
  return isAmong(dialect, `lower(${text})`, ["", ...na.map((mark) => mark.trim().toLowerCase())]);
}

function isAmong(dialect: Dialect, text: string, values: readonly Label[]): string {
  return `${text} IN (${[...new Set(values)].map((value) => dialect.text(String(value))).join(", ")})`;
}

/** The cell of a floating-point or decimal column as a double. NULL in a column of any other type. */
export function fractionCell(dialect: Dialect, cell: string): string {
  return `CAST(${textIf(dialect, cell, "fractional")} AS ${dialect.types.double})`;
}

/**
 * A cell of any type as text, or NULL if it is missing. Booleans and whole numbers are spelt as JavaScript spells
 * them, so a double's 1.0 is "1". Engines spell some other doubles their own way, such as "1.0E-4": `categoryOf`
 * turns that into the category.
 */
export function categoryCell(dialect: Dialect, cell: string, column?: SqlColumn): string {
  const text = column?.kind === "date" ? dialect.asText(dialect.dateText(cell)) : dialect.asText(cell);
  if (column && column.kind !== "fractional") return text;
  const number = numberText(dialect, fractionCell(dialect, cell));
  return `CASE WHEN ${dialect.hasType(cell, "fractional")} THEN ${number} ELSE ${text} END`;
}

/** A `categoryCell` as `tidyRecord` would leave it. Most texts are tidy, and cost one test. */
export function tidyCell(dialect: Dialect, text: string, { tidies, gaps }: CellReading): string {
  const filled = (value: string, trimmed = value): string =>
    gaps.length > 0 ? `CASE WHEN ${isAmong(dialect, trimmed, gaps)} THEN NULL ELSE ${value} END` : value;
  if (!tidies) return filled(text, `trim(${text})`);
  const tidy = dialect.tidy(text);
  const untidy = `COALESCE(${dialect.extract(tidy, "^(-?[0-9]+)[.]0+$", 1)}, ${tidy})`;
  return `CASE WHEN ${dialect.matches(text, "^ | $|[^ -~]|[.]0+$")} THEN ${filled(untidy, tidy)} ELSE ${filled(text)} END`;
}

/** The category that `categoryCell` returned as `text`, from a column whose type is or is not floating or decimal. */
export function categoryOf(text: string, fractional: boolean): string {
  return fractional ? String(Number(text)) : text;
}

function numberText(dialect: Dialect, x: string): string {
  const whole = `${x} = floor(${x})`;
  return (
    `CASE WHEN ${x} = ${dialect.double(Number.NaN)} THEN NULL ` +
    `WHEN abs(${x}) > ${dialect.double(2 ** 53)} THEN ${dialect.asText(x)} ` +
    `WHEN ${whole} THEN ${dialect.asText(`CAST(${x} AS ${dialect.types.bigint})`)} ELSE ${dialect.asText(x)} END`
  );
}

/**
 * An array of a document's words, less any stop words. `document` is a `categoryCell`, best given a name first, since
 * it is evaluated several times. A missing document gives NULL or an empty array.
 */
export function wordsCell(dialect: Dialect, document: string, options: TokenOptions): string {
  if (options.tokenizer) fail("INVALID_OPTION", "A custom tokenizer is JavaScript, and cannot run in a database.");
  if ((options.analyzer ?? "word") !== "word") {
    fail("INVALID_OPTION", `Only the analyzer "word" can run in a database, not ${show(options.analyzer)}.`);
  }
  const words = dialect.words(document, options.legacyWords);
  const unwanted = options.stopWords?.map((word) => respell(word, options.legacyWords));
  return unwanted?.length ? dialect.without(words, unwanted) : words;
}

/** An array of the terms that a model counts. `words` is the name of a column that holds a `wordsCell`. */
export function termsOf(dialect: Dialect, words: string, options: TokenOptions & { binary?: boolean }): string {
  const [least, most] = options.ngramRange ?? [1, 1];
  const sizes = Array.from({ length: most - least + 1 }, (_, k) => least + k);
  const terms = dialect.concat(sizes.map((n) => (n === 1 ? words : dialect.ngrams(words, n))));
  return options.binary ? dialect.distinct(terms) : terms;
}
