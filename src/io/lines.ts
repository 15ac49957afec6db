// Text as lines, for the formats that have one record on each.

import { counted, fail } from "../errors.js";
import { MAX_ROW_BYTES } from "../limits.js";
import { advice, type Message } from "../messages.js";
import { decoderFor } from "./bytes.js";
import type { ByteWindow } from "./window.js";

export const LINE_END = /\r\n?|\n/;

/** The source of a pattern for a decimal number. `Number` alone would also take "", "0x1F" and "Infinity". */
export const DECIMAL = String.raw`[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?`;

const BLOCK_BYTES = 2 ** 20;

export interface Line {
  readonly text: string;
  /** From 1. */
  readonly number: number;
}

/** The lines that are not blank, about a megabyte at a time. */
export async function* lineBlocks(input: ByteWindow, file: string): AsyncGenerator<Line[], void, undefined> {
  const decode = decoderFor(file);
  for (let first = 1, more = true; more; ) {
    const { bytes, last } =
      (await input.peekLines(BLOCK_BYTES, MAX_ROW_BYTES)) ??
      fail("LIMIT_EXCEEDED", `${file} line ${first}: The line is longer than ${counted(MAX_ROW_BYTES, "byte")}.`);
    const texts = decode(bytes, !last).split(LINE_END);
    input.skip(bytes.length);
    yield texts.flatMap((text, i) => (/\S/.test(text) ? { text, number: first + i } : []));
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
