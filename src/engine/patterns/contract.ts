import type { Bytes, Floats } from "../scratch.js";

/** The most bytes that `spellPatterns` writes. */
export function spelledBytes(rows: number, cols: number): number {
  return 2 + rows * (2 + 12 * cols);
}

export interface PatternsKernels {
  /**
   * Writes a JSON array with an element for each row, and returns its length in bytes. The element is a string of each
   * cell over `width`, rounded with halves away from zero, and joined by commas. It is 0 if the size of any of those
   * reaches 2^32, and otherwise null if a cell is missing.
   */
  spellPatterns(block: Floats, rows: number, cols: number, width: number, text: Bytes): number;
}
