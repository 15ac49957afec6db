import { fail, show } from "../../../errors.js";

/** An engine's kind of SQL. */
export type DialectName = "duckdb" | "postgres" | "spark";

/**
 * How one engine spells things. Arguments are SQL, except those of `identifier`, `text` and `double`, which quote a
 * value so that it reads the same whatever the session's settings. Every result can be the operand of an operator.
 * @internal
 */
export interface Dialect {
  readonly name: DialectName;
  /** For messages. */
  readonly title: string;
  readonly types: Readonly<Record<"double" | "text" | "integer" | "bigint" | "boolean", string>>;
  readonly limits: {
    /** In one SELECT. */
    readonly columns: number;
    /** Of a name, past which the engine cuts it. */
    readonly nameBytes: number;
  };

  identifier(name: string): string;
  /** Two names are one to the engine if this makes them equal. */
  foldName(name: string): string;
  text(value: string): string;
  /** Exact, infinities and NaN included. */
  double(value: number): string;

  /** A cell of any type as text that compares byte by byte. */
  asText(cell: string): string;
  /** Whether a cell's type is floating-point or decimal. The engine settles it once, when it plans the query. */
  isFractional(cell: string): string;
  /** A cell as a double. It must be valid SQL for every type, but is evaluated only where `isFractional` holds. */
  fractionalValue(cell: string): string;
  /** Stops the query with `message` and a cell's value, when it is evaluated. Its type is double. */
  raise(message: string, cell: string): string;

  /** An array of a text's words, in order, by the default rule. */
  words(text: string): string;
  /** An array of every `n` neighbours in an array of words, joined by spaces. `words` is evaluated many times. */
  ngrams(words: string, n: number): string;
  /** An array without these words. */
  without(words: string, unwanted: readonly string[]): string;
  /** Arrays end to end. */
  concat(arrays: readonly string[]): string;
  /** An array's different items, in any order. */
  distinct(array: string): string;
}

/**
 * Refuses text that would not reach an engine as it is.
 * @internal
 */
export function checkText(value: string): string {
  if (/[\0\p{Cs}]/u.test(value)) {
    fail("INVALID_DATA", `${show(value)} holds a NUL or half a surrogate pair, which SQL text cannot hold.`);
  }
  return value;
}

/** @internal */
export function quoteName(name: string, quote: string): string {
  if (name === "") fail("INVALID_DATA", "A column has an empty name, which SQL cannot refer to.");
  return quote + checkText(name).replaceAll(quote, quote + quote) + quote;
}

/**
 * A literal that no neighbouring minus sign can turn into a comment.
 * @internal
 */
export function signed(literal: string): string {
  return literal.startsWith("-") ? `(${literal})` : literal;
}
