import { counted, fail } from "../errors.js";
import { advice, type Message, option } from "../messages.js";
import type { ReadOptions } from "./options.js";

const LINES_SHOWN = 5;

export const OFFER_TO_SKIP = advice`To leave out such rows, pass ${option("skipBadRows", true)}.`;

/** Refuses a file's bad rows or, if the user said to skip them, keeps one of its warnings up to date with them. */
export class BadRows {
  readonly #file: string;
  readonly #skips: boolean;
  readonly #warnings: Message[];
  readonly #lines: number[] = [];
  #count = 0;
  #place: number | undefined;

  constructor(file: string, { skipBadRows = false }: ReadOptions, warnings: Message[]) {
    this.#file = file;
    this.#skips = skipBadRows;
    this.#warnings = warnings;
  }

  /** Returns only if the row is to be skipped. */
  reject(line: number, problem: Message): void {
    if (!this.#skips) fail("INVALID_FILE", advice`${this.#file} line ${line}: ${problem} ${OFFER_TO_SKIP}`);
    this.skip(line);
  }

  skip(line: number): void {
    if (++this.#count <= LINES_SHOWN) this.#lines.push(line);
    const lines = `${this.#count === 1 ? "line" : "lines"} ${this.#lines.join(", ")}`;
    const more = this.#count > LINES_SHOWN ? " and more" : "";
    this.#place ??= this.#warnings.length;
    this.#warnings[this.#place] = `Skipped ${counted(this.#count, "bad row")} of ${this.#file}: ${lines}${more}.`;
  }
}
