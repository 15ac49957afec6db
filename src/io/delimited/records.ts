// The CSV library, which is the authority on where cells and records end.

// package.json picks its build. The one for browsers brings a Buffer that needs `__proto__`, which Deno lacks.
import { CsvError, type Options, parse } from "#csv-parse";
import { endsLine, lineEndsIn } from "../../engine/delimited/line-ends.js";

export interface Punctuation {
  /** A space stands for any run of spaces and tabs. */
  readonly separator: string;
  readonly quotes: boolean;
  /** What comes before a quote inside a quoted cell, if not another quote. */
  readonly escape?: string;
}

export interface Row {
  /** None if the line holds only separators, blanks and empty quotes. */
  readonly cells: string[];
  /** The byte after it. */
  readonly end: number;
  /** How many lines it takes. */
  readonly lines: number;
  /** It has a quote in the middle of a cell that is not quoted. */
  readonly loose: boolean;
}

export interface Rows {
  readonly rows: Row[];
  /** What is wrong with the quotes of the record after those. */
  readonly fault?: "unclosed" | "misplaced";
}

/** Splits up to `most` records from `start` on. */
export function splitRows(
  text: Uint8Array,
  start: number,
  punctuation: Punctuation & { readonly trims?: boolean },
  most = Infinity,
): Rows {
  const { separator, quotes, trims = true } = punctuation;
  const runs = separator === " ";
  const filler = new Set(Array.from(`${separator} \t\r\n"`, (character) => character.charCodeAt(0)));
  const rows: Row[] = [];
  let position = start;

  function add(record: string[], end: number, loose: boolean): void {
    const blank = text.subarray(position, end).every((byte) => filler.has(byte));
    const cells = blank ? [] : runs ? record.filter((cell) => cell !== "") : record;
    rows.push({ cells, end, lines: lineEndsIn(text, position, end), loose });
    position = end;
  }

  /** Adds the records before `stop`, and returns the code of the error that ended them, if one did. */
  function run(stop: number, loose: boolean): string | undefined {
    const offset = position;
    const options: Options = {
      delimiter: runs ? [" ", "\t"] : separator,
      record_delimiter: ["\r\n", "\n", "\r"],
      quote: quotes ? '"' : null,
      escape: punctuation.escape ?? '"',
      trim: trims && !runs,
      relax_column_count: true,
      relax_quotes: loose,
      ...(most < Infinity && { to: most - rows.length }),
      on_record(record: string[], { bytes }) {
        add(record, offset + bytes, loose);
        return null;
      },
    };
    try {
      parse(text.subarray(position, stop) as never, options);
      return undefined;
    } catch (error) {
      if (error instanceof CsvError) return error.code;
      throw error;
    }
  }

  while (position < text.length && rows.length < most) {
    const code = run(text.length, false);
    if (code === undefined) {
      // The library makes no record of white space that no line end follows.
      if (position < text.length && rows.length < most) add([""], text.length, false);
      break;
    }
    if (code === "CSV_QUOTE_NOT_CLOSED") return { rows, fault: "unclosed" };
    // A quote inside a bare cell, as in 5" disk, is text. Relaxing for one line alone can never join two records.
    let stop = position;
    while (stop < text.length && !endsLine(text, stop++));
    if (code !== "INVALID_OPENING_QUOTE" || run(stop, true)) return { rows, fault: "misplaced" };
  }
  return { rows };
}
