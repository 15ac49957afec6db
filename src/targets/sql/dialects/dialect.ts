import { fail, show } from "../../../errors.js";

/** An engine's kind of SQL. */
export type DialectName = "duckdb" | "postgres" | "spark";

/**
 * Floating-point and decimal types, float32 alone, and the types whose text a number must be read from.
 * @internal
 */
export type TypeKind = "fractional" | "single" | "written";

/** @internal */
export interface Star {
  /** On which side of a `*` new columns belong. */
  readonly added: "before" | "after";
  /** An item of the innermost SELECT that carries all the columns of `table`. */
  carry(table: string): string;
  /** An item of the outermost that gives them back, without the `steps` that have joined them. */
  unpack(steps: readonly string[]): string;
}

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

  /** Whether a product of doubles that rounds to 0 is an error. */
  readonly throwsOnUnderflow: boolean;
  /** How the source's own columns pass through nested queries. An engine without this joins its steps to each row. */
  readonly star?: Star;
  /** Whether `tidy` composes accents. */
  readonly composes: boolean;

  /** With `table`, which is a plain alias, the column of that name in it. */
  identifier(name: string, table?: string): string;
  /** Two names are one to the engine if this makes them equal. */
  foldName(name: string): string;
  text(value: string): string;
  /** Exact, infinities and NaN included. */
  double(value: number): string;

  /** A cell of any type as text that compares byte by byte. */
  asText(cell: string): string;
  /** A text with no white space at its ends, and in NFC if the engine `composes`. */
  tidy(text: string): string;
  /** Whether a cell has a type of this kind. The engine settles it once, when it plans the query. */
  hasType(cell: string, kind: TypeKind): string;
  /** A cell of any type as text. A date or a timestamp is in ISO 8601. One with a zone has its offset, or is in UTC. */
  dateText(cell: string): string;
  /** The whole milliseconds since 1970 of a text in ISO 8601 that has an offset. */
  milliseconds(text: string): string;
  /** Whether a text matches a regular expression, which is given as it is and has no backslash. */
  matches(text: string, pattern: string): string;
  /** What a group of such an expression matches, or NULL if that is nothing. */
  extract(text: string, pattern: string, group: number): string;
  /** A text without all that such an expression matches. */
  remove(text: string, pattern: string): string;
  /** Stops the query with `message` and a cell's value, when it is evaluated. Its type is double. */
  raise(message: string, cell: string): string;

  /** The first 32 bits of the MD5 digest of a text's UTF-8, as a bigint. Every engine gives the same. */
  digest(text: string): string;
  /** The engine's own quick 64-bit hash of some cells of any types, in which a gap's position counts. */
  hash(cells: readonly string[]): string;

  /**
   * Items of a SELECT that give each value its name, and that no filter is moved below. A planner does that by copying
   * all that a value is computed from into the filter, which costs a power of the number of classes.
   */
  sealed(values: readonly string[], names: readonly string[]): string;

  /** An array of a text's words, in order, by the built-in rule or its legacy form. */
  words(text: string, legacy?: boolean): string;
  /** An array of every `n` neighbours in an array of words, joined by spaces. `words` is evaluated many times. */
  ngrams(words: string, n: number): string;
  /** An array without these words. */
  without(words: string, unwanted: readonly string[]): string;
  /** Arrays end to end. */
  concat(arrays: readonly string[]): string;
  /** An array's different items, in any order. */
  distinct(array: string): string;
  /** How many items an array has. */
  length(array: string): string;

  // Constant tables. Positions are integers from 1, no table is empty, and none is searched from end to end.

  /** Where a text stands among some different keys, or NULL. */
  positionOf(keys: readonly string[], text: string): string;
  /** An array of the positions of those texts in an array that are keys. */
  positionsOf(keys: readonly string[], texts: string): string;
  /** The value at a position, or NULL for a NULL. */
  valueAt(values: readonly number[], position: string): string;
  /** The sum of the values at an array of positions. It may be NULL if there are none. */
  sumAt(values: readonly number[], positions: string): string;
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
export function quoteName(name: string, quote: string, table?: string): string {
  if (name === "") fail("INVALID_DATA", "A column has an empty name, which SQL cannot refer to.");
  return (table ? `${table}.` : "") + quote + checkText(name).replaceAll(quote, quote + quote) + quote;
}

/**
 * A literal that no neighbouring minus sign can turn into a comment.
 * @internal
 */
export function signed(literal: string): string {
  return literal.startsWith("-") ? `(${literal})` : literal;
}

/**
 * A text's UTF-8, in hexadecimal capitals.
 * @internal
 */
export function hex(value: string): string {
  const digits = Array.from(new TextEncoder().encode(checkText(value)), (byte) => byte.toString(16).padStart(2, "0"));
  return digits.join("").toUpperCase();
}
