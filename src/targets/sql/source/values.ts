// How a cell is read as a number, a category or words. Fitting and scoring both read cells this way.

import type { TokenOptions } from "../../../data/text/tokenizer.js";
import { fail, show } from "../../../errors.js";
import { respell } from "../../../parameters/tokens.js";
import type { Dialect } from "../dialects/dialects.js";

/** A double, or NULL if the cell is missing. All three engines hold NaN equal to itself. */
export function numberCell(dialect: Dialect, cell: string): string {
  return `NULLIF(CAST(${cell} AS ${dialect.types.double}), ${dialect.double(Number.NaN)})`;
}

/**
 * A cell of any type as text, or NULL if it is missing. Booleans and whole numbers are spelt as JavaScript spells
 * them, so a double's 1.0 is "1". Engines spell some other doubles their own way, such as "1.0E-4": `categoryOf`
 * turns that into the category.
 */
export function categoryCell(dialect: Dialect, cell: string): string {
  const number = numberText(dialect, dialect.fractionalValue(cell));
  return `CASE WHEN ${dialect.isFractional(cell)} THEN ${number} ELSE ${dialect.asText(cell)} END`;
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
