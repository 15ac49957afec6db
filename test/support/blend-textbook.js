// The blend's five members, worked out from the training rows by their definitions. A row is { x, y, w }, with null for a
// gap. Each member gives a function of a row's values and, to leave a training row out, that row's index.

import { times } from "./data.js";
import { floats, matrix, sum } from "./kernels.js";

const weightOf = (rows) => sum(rows.map(({ w }) => w));
const meanOf = (rows, value) => sum(rows.map((row) => row.w * value(row))) / weightOf(rows);
const without = (rows, held) => rows.filter((_, r) => r !== held);
const ofClass = (rows, c) => rows.filter(({ y }) => y === c);
const filledAt = (rows, j) => rows.filter(({ x }) => x[j] !== null);
const classesOf = (rows) => [...new Set(rows.map(({ y }) => y))].sort();

function cellAtLevel(x, level) {
  const size = new BigInt64Array(floats([Math.abs(x)]).buffer)[0] >> BigInt(Math.min(level, 52));
  return BigInt(Math.sign(x)) * (1n + (size > level - 52 ? size : BigInt(level - 52)));
}

/** How many cells some values fill, and the cell of any other, or -1. */
function cellsOf(values) {
  const seen = [...new Set(values)];
  if (typeof seen[0] !== "number") return { filled: seen.length, of: (value) => seen.indexOf(value) };
  const occupied = (level) => [...new Set(seen.map((x) => cellAtLevel(x, level)))];
  let level = 0;
  for (const step of [64, 1]) while (occupied(level + step - 1).length > 16) level += step;
  const cells = occupied(level);
  const of = (x) => Math.min(cells.length - 1, cells.filter((cell) => cell < cellAtLevel(x, level)).length);
  return { filled: cells.length, ordered: true, of };
}

/** The rows as cells, in which a gap that training had is the last, and the columns of each block that have pairs. */
function inCells(rows) {
  const columns = rows[0].x.map((_, j) => {
    const values = filledAt(rows, j).map(({ x }) => x[j]);
    const { filled, ordered, of } = cellsOf(values);
    const gap = filled > 0 && values.length < rows.length ? filled : -1;
    return { j, filled, ordered, size: Math.max(filled, gap + 1), of: (value) => (value === null ? gap : of(value)) };
  });
  const [left, blocks] = [[...columns], []];
  for (let more = Math.ceil(columns.length / 32); more > 0; more--) {
    blocks.push(left.splice(0, Math.ceil(left.length / more)).filter(({ size }) => size > 1 && size <= 32));
  }
  const encode = (x) => columns.map(({ of }, j) => of(x[j]));
  return { columns, blocks, encode, coded: rows.map((row) => ({ ...row, x: encode(row.x) })) };
}

const weightLike = (rows, x, ...columns) => weightOf(rows.filter((row) => columns.every((j) => row.x[j] === x[j])));

export function single(rows) {
  const { columns, encode, coded } = inCells(rows);
  return (values, held) => {
    const [x, rest] = [encode(values), without(coded, held)];
    const seen = columns.filter(({ j }) => x[j] >= 0 && weightLike(rest, x, j) > 0);
    return classesOf(rows)
      .map((c) => ofClass(rest, c))
      .map((own) => sum(seen.map(({ j, size }) => Math.log((weightLike(own, x, j) + 1) / (weightOf(own) + size)))));
  };
}

export function pairs(rows) {
  const { blocks, encode, coded } = inCells(rows);
  return (values, held) => {
    const x = encode(values);
    function ratio(own, i, j) {
      const expected = (weightLike(own, x, i) * weightLike(own, x, j)) / Math.max(weightOf(own), 1);
      return i < j && x[i] >= 0 && x[j] >= 0 ? Math.log((weightLike(own, x, i, j) + 0.5) / (expected + 0.5)) : 0;
    }
    const ofBlock = (own, block) =>
      (2 * sum(block.flatMap((a) => block.map((b) => ratio(own, a.j, b.j))))) / Math.max(block.length - 1, 1);
    return classesOf(rows)
      .map((c) => ofClass(without(coded, held), c))
      .map((own) => sum(blocks.map((block) => ofBlock(own, block))));
  };
}

/** By Gaussian elimination: z' inverse(S) z, and the log determinant. */
function solve(S, z) {
  const rows = S.map((row, j) => [...row, z[j]]);
  for (const [j, pivot] of rows.entries()) {
    for (let i = j + 1; i < rows.length; i++) rows[i] = rows[i].map((x, k, row) => x - (row[j] / pivot[j]) * pivot[k]);
  }
  return [sum(rows.map((row, j) => row.at(-1) ** 2 / row[j])), sum(rows.map((row, j) => Math.log(row[j])))];
}

/** A feature has its `ridge`, and is a function `of` a row. Leaving a row out refits the means and the scatter. */
function discriminant(rows, features) {
  const { length } = features;
  const all = rows.map((row) => ({ ...row, t: features.map(({ of }) => of(row.x)) }));
  return (x, held) => {
    const rest = without(all, held);
    const means = classesOf(rows).map((c) => times(length, (f) => meanOf(ofClass(rest, c), ({ t }) => t[f])));
    const scatter = (f, g) => rest.reduce((s, { t, y, w }) => s + w * (t[f] - means[y][f]) * (t[g] - means[y][g]), 0);
    const S = matrix(length, length, (f, g) => scatter(f, g) + (f === g) * features[f].ridge);
    const distances = means.map((mean) => features.map(({ of }, f) => of(x) - mean[f]));
    return distances.map((z) => -0.5 * weightOf(rows) * solve(S, z)[0]);
  };
}

export function additive(rows) {
  const { blocks, encode, coded } = inCells(rows);
  /** It stands at its mean in a cell that is not below `cells`. */
  function feature(j, cells, ridge, test) {
    const counts = (x) => x[j] >= 0 && x[j] < cells;
    const counted = coded.filter(({ x }) => counts(x));
    const usual = meanOf(counted, ({ x }) => test(x[j]));
    return { ridge, of: (x) => (counts(x) ? Number(test(x[j])) : usual) };
  }
  function featuresOf({ j, filled, size, ordered }) {
    const indicators = times(size, (cell) => feature(j, size, 10, (own) => own === cell));
    if (!ordered) return indicators;
    const steps = times(filled - 1, (edge) => feature(j, filled, 10 * Math.sqrt(filled - 1), (own) => own > edge));
    return [...steps, ...indicators.slice(filled)];
  }
  const byBlock = blocks.map((block) => discriminant(coded, block.flatMap(featuresOf)));
  return (values, held) => {
    const scores = byBlock.map((score) => score(encode(values), held));
    return classesOf(rows).map((c) => sum(scores.map((ofBlock) => ofBlock[c])));
  };
}

/** For each column of numbers that vary, a function that gives a row's value in standard units, or NaN. */
function standardisers(rows) {
  return rows[0].x.flatMap((_, j) => {
    const filled = filledAt(rows, j);
    if (typeof filled[0]?.x[j] !== "number" || filled.every(({ x }) => x[j] === filled[0].x[j])) return [];
    const mean = meanOf(filled, ({ x }) => x[j]);
    const deviation = Math.sqrt(meanOf(filled, ({ x }) => (x[j] - mean) ** 2));
    return (x) => ((x[j] ?? Number.NaN) - mean) / deviation;
  });
}

export function linear(rows) {
  const features = standardisers(rows).map((of, _, all) => ({ ridge: 1 + all.length, of: (x) => of(x) || 0 }));
  return discriminant(rows, features);
}

/** Leaving a row out is no refit here, but the update that would be exact with no gaps and no shrinkage. */
export function joint(rows) {
  const columns = standardisers(rows);
  const d = columns.length;
  const filled = columns.map((of) => rows.filter(({ x }) => !Number.isNaN(of(x))));
  const means = classesOf(rows).map((c) =>
    columns.map((of, j) => meanOf(ofClass(filled[j], c), ({ x }) => of(x)) || 0),
  );
  const z = (x, c, j) => columns[j](x) - means[c][j] || 0;
  const within = times(d, (j) => meanOf(filled[j], ({ x, y }) => z(x, y, j) ** 2));
  const scales = classesOf(rows).map((c) => {
    const roots = times(d, (j) => Math.sqrt(weightOf(ofClass(filled[j], c)) + d));
    return matrix(d, d, (j, k) => {
      const products = sum(ofClass(rows, c).map(({ x, w }) => w * z(x, c, j) * z(x, c, k)));
      return (products + (j === k) * d * within[j]) / (roots[j] * roots[k]) + (j === k) * 0.01;
    });
  });
  return (x, held) =>
    scales.map((S, c) => {
      const p = columns.filter((of) => !Number.isNaN(of(x))).length;
      const distance = times(d, (j) => z(x, c, j));
      let [q, logDet] = solve(S, distance);
      logDet *= p / (d || 1);
      if (rows[held]?.y === c) {
        const [n, { w }] = [weightOf(ofClass(rows, c)), rows[held]];
        const [k, h] = [n / (n - w), n + d];
        const u = Math.max(1 - (w * k * q) / h, 1e-6);
        q *= (k * k * (h - w)) / h / u;
        logDet += Math.log(u) + p * Math.log(h / (h - w));
      }
      return -0.5 * logDet - 0.5 * (8 + p) * Math.log1p(q / 8);
    });
}
