// Text as lines, for the formats that have one record on each.

import { counted, fail } from "../errors.js";
import { MAX_ROW_BYTES } from "../limits.js";
import { advice, type Message } from "../messages.js";
import { failEncoding, isUtf8 } from "./bytes.js";
import type { ByteWindow } from "./window.js";

export const LINE_END = /\r\n?|\n/;

/** The source of a pattern for a decimal number. `Number` alone would also take "", "0x1F" and "Infinity". */
export const DECIMAL = String.raw`[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?`;

const BLOCK_BYTES = 2 ** 20;
/** What a decoder puts in place of bytes that it cannot read. */
const REPLACEMENT = "\ufffd";

export interface Line {
  readonly text: string;
  /** From 1. */
  readonly number: number;
}

/**
 * The lines that are not blank, about a megabyte at a time. Bytes that are not UTF-8 are refused, unless they lie outside
 * the part of a line that `dataOf` gives.
 */
export async function* lineBlocks(
  input: ByteWindow,
  file: string,
  dataOf = (line: Line): string => line.text,
): AsyncGenerator<Line[], void, undefined> {
  const decoder = new TextDecoder();
  for (let first = 1, more = true; more; ) {
    const { bytes, last } =
      (await input.peekLines(BLOCK_BYTES, MAX_ROW_BYTES)) ??
      fail("LIMIT_EXCEEDED", `${file} line ${first}: The line is longer than ${counted(MAX_ROW_BYTES, "byte")}.`);
    const whole = decoder.decode(bytes);
    const texts = whole.split(LINE_END);
    const lines = texts.flatMap((text, i) => (/\S/.test(text) ? { text, number: first + i } : []));
    const isDamaged = (line: Line): boolean => line.text.includes(REPLACEMENT) && dataOf(line).includes(REPLACEMENT);
    if (whole.includes(REPLACEMENT) && !isUtf8(bytes) && lines.some(isDamaged)) failEncoding(file, "utf-8");
    input.skip(bytes.length);
    yield lines;
    first += texts.length - 1;
    more = !last;
  }
}

export function failLine(file: string, line: Line, problem: Message): never {
  return fail("INVALID_FILE", advice`${file} line ${line.number}: ${problem}`);
}

/** Names rows by their lines. Made apart from a batch, so that keeping it keeps no cells. */
export function lineNamer(file: string, lines: ArrayLike<number>): (row: number) => string {
  return (row) => `${file} line ${lines[row]}`;
}
