import type { DelimitedKernels } from "../delimited.js";

export const reference: DelimitedKernels = {
  countLines({ array: text }, length) {
    const count = lineEndsIn(text, 0, length);
    return text.subarray(0, length).every((byte) => byte < 128) ? count : ~count;
  },

  isUtf8({ array: text }, length) {
    try {
      new TextDecoder("utf-8", { fatal: true }).decode(text.subarray(0, length));
      return 1;
    } catch {
      return 0;
    }
  },

  // The reference for splitting is the CSV library, which takes over wherever this kernel stops.
  splitRecords: () => 0,

  listWords({ array: cells }, rows, column, { array: metBy }, { array: list }) {
    let count = 0;
    for (let r = 0; r < rows; r++) {
      if (metBy[cells[r]] === column) continue;
      metBy[cells[r]] = column;
      list[count++] = cells[r];
    }
    return count;
  },

  codeWords({ array: cells }, rows, { array: codeOf }, { array: codes }) {
    for (let r = 0; r < rows; r++) codes[r] = codeOf[cells[r]];
  },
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
