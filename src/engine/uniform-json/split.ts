// The scratch memory of the JSON kernels, laid out as `splitObjects` describes it.

import { engine } from "../backend.js";
import { WORD_SLOTS } from "../delimited/contract.js";
import { CELL_BYTES, COUNTS } from "./contract.js";
import { uniformJsonKernels } from "./kernels.js";

/** Numbers with NaN for null, or codes for words, or a value for each row where the two are mixed. */
type Column = Float64Array | { readonly words: readonly unknown[]; readonly codes: Int32Array } | unknown[];

export interface UniformBlock {
  readonly keys: readonly string[];
  /** By key. */
  readonly columns: readonly Column[];
  /** Each row's line, from 0. */
  readonly lines: Int32Array;
  readonly lineEnds: number;
}

/** Row-major. */
interface Cells {
  readonly rows: number;
  readonly cols: number;
  readonly numbers: Float64Array;
  readonly codes: Int32Array;
  readonly words: readonly unknown[];
}

/** Returns undefined unless the bytes are valid, flat records with the same keys. `parse` reads JSON, or throws. */
export function splitUniform(
  bytes: Uint8Array,
  inArray: boolean,
  parse: (json: string) => unknown,
): UniformBlock | undefined {
  const { scratch } = engine();
  const kernels = uniformJsonKernels();
  return scratch.frame(() => {
    const most = 1 + Math.floor(bytes.length / CELL_BYTES);
    const [text, list] = [scratch.bytes(bytes.length + 1), scratch.bytes(bytes.length + 1)];
    const [keys, codes, lines] = [scratch.ints(most), scratch.ints(most), scratch.ints(most)];
    const [numbers, spans, slots] = [scratch.floats(most), scratch.ints(4 * most), scratch.ints(WORD_SLOTS)];
    const counts = scratch.ints(Object.keys(COUNTS).length);
    text.array.set(bytes);
    text.array[bytes.length] = 0;
    slots.array.fill(-1);
    const rows = kernels.splitObjects(text, bytes.length, +inArray, keys, numbers, codes, lines, spans, slots, counts);
    if (rows === 0) return undefined;
    const length = kernels.writeWords(text, spans, counts.array[COUNTS.words], list);
    let words: unknown[];
    try {
      words = parse(new TextDecoder("utf-8", { fatal: true }).decode(list.array.subarray(0, length))) as unknown[];
    } catch {
      return undefined;
    }
    const cols = counts.array[COUNTS.cols];
    const cells = { rows, cols, numbers: numbers.array, codes: codes.array, words };
    return {
      keys: Array.from(keys.array.subarray(0, cols), (word) => words[word] as string),
      columns: Array.from({ length: cols }, (_, j) => columnOf(cells, j)),
      lines: lines.array.slice(0, rows),
      lineEnds: counts.array[COUNTS.lineEnds],
    };
  });
}

function columnOf({ rows, cols, numbers, codes, words }: Cells, j: number): Column {
  let [hasNumbers, hasWords] = [false, false];
  for (let cell = j; cell < rows * cols; cell += cols) {
    if (codes[cell] < 0) hasNumbers = true;
    else hasWords ||= words[codes[cell]] !== null;
  }
  if (!hasWords) {
    const values = new Float64Array(rows);
    for (let r = 0, cell = j; r < rows; r++, cell += cols) values[r] = codes[cell] < 0 ? numbers[cell] : Number.NaN;
    return values;
  }
  const own = new Int32Array(rows);
  for (let r = 0; r < rows; r++) own[r] = codes[r * cols + j];
  if (!hasNumbers) return { words, codes: own };
  return Array.from(own, (code, r) => (code < 0 ? numbers[r * cols + j] : words[code]));
}
