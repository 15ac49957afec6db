import { readFileSync } from "node:fs";

/** Repeatable draws. */
export function generator(seed) {
  let state = seed;
  const uniform = () => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    const more = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return (((more ^ (more >>> 16)) >>> 0) + 0.5) / 2 ** 32;
  };
  const below = (n) => Math.floor(uniform() * n);
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  return { uniform, below, normal, pick: (list) => list[below(list.length)] };
}

export const times = (length, make) => Array.from({ length }, (_, i) => make(i));
export const at = (list, indices) => Array.from(indices, (i) => list[i]);

export const golden = (name) => JSON.parse(readFileSync(`test/golden/${name}.json`, "utf8"));

/** An all-numeric example file, read without the reader under test. */
export function example(name) {
  const [, ...rows] = readFileSync(`examples/data/${name}.csv`, "utf8")
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  return { X: rows.map((row) => row.slice(0, -1).map(Number)), y: rows.map((row) => row.at(-1)) };
}

export const flat = (X, Type = Float64Array) => ({ data: Type.from(X.flat()), rows: X.length, cols: X[0].length });

export function sparse(X) {
  const [data, indices, indptr] = [[], [], [0]];
  for (const row of X) {
    for (const [j, value] of row.entries()) {
      if (value === 0) continue;
      data.push(value);
      indices.push(j);
    }
    indptr.push(data.length);
  }
  return { data, indices, indptr, rows: X.length, cols: X[0].length };
}

/** The double just below a finite `x`, then `x`, then the double just above it. */
export function around(x) {
  if (x === 0) return [-Number.MIN_VALUE, 0, Number.MIN_VALUE];
  const [bits] = new BigInt64Array(Float64Array.of(x).buffer);
  return Array.from(new Float64Array(BigInt64Array.of(bits - 1n, bits, bits + 1n).buffer)).sort((a, b) => a - b);
}
