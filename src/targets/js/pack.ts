// Writes a table in the form that unpack.ts describes, and loses nothing but the sign of a zero.

import { BASE } from "./unpack.js";

const DIGITS = "#$%&'()*+,-./0123456789:;=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[]^_`abcdefghijklmnopqrstuvwxyz{|}~";
/** A larger multiple of a unit would be hardly shorter than a double. */
const MOST_UNITS = 2 ** 48;

/** The arguments for `unpack`. Where a table has the classes innermost, each class's values tend to repeat. */
export function pack(table: Float64Array, classes: number): [text: string, scale?: number] {
  const scale = scaleOf(table);
  const write = scale ? (x: number) => multiple(x * scale) : halves;
  const lanes = table.length % classes === 0 ? classes : 1;
  let text = whole(table.length) + whole(lanes);
  for (let lane = 0; lane < lanes; lane++) {
    const values = Array.from({ length: table.length / lanes }, (_, i) => table[i * lanes + lane]);
    const [listed, picked] = [whole(0) + values.map(write).join(""), asPicks(values, write)];
    text += picked.length < listed.length ? picked : listed;
  }
  return scale ? [text, scale] : [text];
}

function whole(n: number): string {
  return n < BASE ? DIGITS[n] : DIGITS[BASE + (n % BASE)] + whole(Math.floor(n / BASE));
}

function multiple(n: number): string {
  return whole(n === -Infinity ? 0 : n > 0 ? 2 * n : 1 - 2 * n);
}

const bits = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

function halves(x: number): string {
  bits.setFloat64(0, x);
  return whole(bits.getUint32(0)) + whole(bits.getUint32(4));
}

/** The least power of two that makes a modest whole number of every value but -Infinity, if there is one. */
function scaleOf(table: Float64Array): number | undefined {
  let scale = 1;
  let largest = 0;
  for (const x of table) {
    if (x === -Infinity) continue;
    largest = Math.max(largest, Math.abs(x));
    while (Math.abs((x * scale) % 1) > 0) scale *= 2;
    if (!(largest * scale <= MOST_UNITS)) return undefined;
  }
  return scale;
}

/** The commonest values come first, so that they have the shortest picks. */
function asPicks(values: readonly number[], write: (x: number) => string): string {
  const counts = new Map<number, number>();
  for (const x of values) counts.set(x, (counts.get(x) ?? 0) + 1);
  const distinct = [...counts].sort((a, b) => b[1] - a[1]).map(([x]) => x);
  const ranks = new Map(distinct.map((x, rank) => [x, rank]));
  const picks: number[] = [];
  for (const x of values) {
    const rank = ranks.get(x) as number;
    if (rank > 0) picks.push(2 * rank - 1);
    else if (picks[picks.length - 1] % 2 === 0) picks[picks.length - 1] += 2;
    else picks.push(0);
  }
  return whole(distinct.length) + distinct.map(write).join("") + picks.map(whole).join("");
}
