import type { DelimitedKernels } from "../delimited.js";

export const reference: DelimitedKernels = {
  countLines({ array: text }, length) {
    const count = lineEndsIn(text, 0, length);
    return text.subarray(0, length).every((byte) => byte < 128) ? count : ~count;
  },

  // The reference for splitting is the CSV library, which takes over wherever this kernel stops.
  splitRecords: () => 0,
};

/** Whether this byte is an LF, or a CR that no LF follows. */
export function endsLine(text: Uint8Array, at: number): boolean {
  return text[at] === 10 || (text[at] === 13 && text[at + 1] !== 10);
}

export function lineEndsIn(text: Uint8Array, from: number, to: number): number {
  let count = 0;
  for (let at = from; at < to; at++) if (endsLine(text, at)) count++;
  return count;
}
