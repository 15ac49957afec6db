// Some rows of each class, on which a blend's weights are fitted and leaks are looked for. A local fit picks them by their
// order, and here a hash does.

import { countTo } from "../../../data/take.js";
import { rateOf } from "../../../models/calibration/sampling.js";
import type { KeptRow } from "../../../models/rows/kept-rows.js";
import type { Label } from "../../../parameters/shapes.js";
import { sum } from "../../../validation/metrics/metrics.js";
import { numberIn, type Row, textIn } from "../source/query.js";
import { categoryOf } from "../source/values.js";
import type { Feature } from "./counter.js";
import type { Scanner } from "./scanner.js";
import { failChanged } from "./strata.js";

export interface SampledRow extends KeptRow {
  /** Its class. */
  readonly own: number;
  readonly fold: number;
  readonly weight: number;
  /** By fold, the weight of the rows that have its values and class, itself among them. */
  readonly copies: readonly number[];
}

/** Sorting every row would cost more than all the counting, so a hash first thins each class to about this many. */
const POOL_ROWS = 20_000;
/** A pool that misses its size by this share has caught or missed a row with very many copies. */
const POOL_ERROR = 0.1;

/** Where there are folds, it is large enough for the others to keep a whole sample without any one of them. */
export async function fetchSample(
  scanner: Scanner,
  features: readonly Feature[],
  numeric: readonly boolean[],
): Promise<SampledRow[]> {
  const { relation } = scanner;
  const strata = await scanner.strata();
  const { labels, classes, folds, used } = strata;
  const sizes = labels.map((_, c) => sum(used.filter((_, stratum) => stratum % classes === c)));
  const filled = new Set(
    [...used.keys()].filter((stratum) => used[stratum] > 0).map((stratum) => Math.floor(stratum / classes)),
  ).size;
  const more = filled > 1 ? filled / (filled - 1) : 1;
  const quotas = sizes.map((size) => Math.round(more * size * rateOf(size || 1, sum(sizes), classes)));
  const cells = features.map((feature, j) => (numeric[j] ? relation.number(feature) : relation.category(feature)));

  const strides = sizes.map((size) => Math.ceil(size / POOL_ROWS) || 1);
  let rows = await relation.query(sampleQuery(scanner, labels, cells, folds, quotas, strides));
  const pools = new Map(rows.map((row) => [strata.find(row) % classes, numberIn(row, "pool")]));
  if (sizes.some((size, c) => Math.abs((pools.get(c) ?? 0) * strides[c] - size) > POOL_ERROR * size)) {
    rows = await relation.query(sampleQuery(scanner, labels, cells, folds, quotas, strides.fill(1)));
  }

  const keys = features.map(({ name }) => name);
  const cellIn = (row: Row, j: number): Label | null => {
    const text = textIn(row, `v${j}`);
    return text === null ? null : numeric[j] ? Number(text) : categoryOf(text, features[j].kind === "fractional");
  };
  return rows.map((row) => ({
    keys,
    cells: keys.map((_, j) => cellIn(row, j)),
    own: strata.find(row) < 0 ? failChanged() : strata.find(row) % classes,
    fold: numberIn(row, "fold"),
    weight: relation.weight ? numberIn(row, "w") : 1,
    copies: countTo(folds).map((fold) => numberIn(row, `copies${fold}`)),
  }));
}

/**
 * Each class's quota of the rows whose hash is a multiple of its stride. Equal rows are numbered before they are hashed
 * again, or the sample would take all of them or none.
 */
function sampleQuery(
  scanner: Scanner,
  labels: readonly Label[],
  cells: readonly string[],
  folds: number,
  quotas: readonly number[],
  strides: readonly number[],
): string {
  const { relation, dialect } = scanner;
  const ofClass = (values: readonly number[]): string =>
    `CASE label ${labels.map((label, c) => `WHEN ${relation.literal(label)} THEN ${values[c]}`).join(" ")} END`;
  const values = ["label", ...cells.map((_, j) => `v${j}`)];
  const names = [...values, "fold", ...(relation.weight ? ["w"] : [])].join(", ");
  const [weight, order] = relation.weight ? ["w", "fold, w"] : ["1", "fold"];
  const rows = scanner.selected(cells.map((cell, j) => `${cell} AS v${j}`));
  // Were the filter on the hash moved below this, Spark's planning would double with each column.
  const hashed = `SELECT ${names}, ${dialect.sealed([dialect.hash(values)], ["h"])} FROM (${rows}) AS used${scanner.syntax.fence}`;
  const copies = countTo(folds).map(
    (fold) => `sum(CASE WHEN fold = ${fold} THEN ${weight} END) OVER (PARTITION BY h) AS copies${fold}`,
  );
  const numbered = `SELECT hashed.*, ${copies.join(", ")}, row_number() OVER (PARTITION BY h ORDER BY ${order}) AS n
FROM (${hashed}) AS hashed WHERE h % ${ofClass(strides)} = 0`;
  const place = `row_number() OVER (PARTITION BY label ORDER BY ${dialect.hash(["h", "n"])}) AS place`;
  const placed = `SELECT numbered.*, count(*) OVER (PARTITION BY label) AS pool, ${place} FROM (${numbered}) AS numbered`;
  const kept = [names, "pool", ...countTo(folds).map((fold) => `copies${fold}`)].join(", ");
  return `SELECT ${kept} FROM (${placed}) AS placed WHERE place <= ${ofClass(quotas)} ORDER BY label, place`;
}
