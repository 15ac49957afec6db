// The blend's weights, from a sample of the rows. A local fit picks those by their order, and here a hash does.

import type { Label } from "../../../../data/labels.js";
import { columnOf } from "../../../../data/records.js";
import { Table } from "../../../../data/table.js";
import type { Calibration } from "../../../../models/calibration/calibration.js";
import { Calibrator } from "../../../../models/calibration/calibrator.js";
import { weightsToLeaveOut } from "../../../../models/calibration/copies.js";
import { rateOf } from "../../../../models/calibration/sampling.js";
import type { Fit } from "../../../../models/fit.js";
import { countWords } from "../../../../parameters/tokens.js";
import type { WordCounts } from "../../../../terms/text/word-counts.js";
import { numberIn, type Row, textIn } from "../../source/query.js";
import { categoryOf } from "../../source/values.js";
import type { Feature } from "../counter.js";
import type { Scanner } from "../scanner.js";
import { failChanged } from "../strata.js";

export async function calibrationOf(scanner: Scanner, fit: Fit, features: readonly Feature[]): Promise<Calibration> {
  const { relation } = scanner;
  const { spec, columns, summary } = fit;
  const strata = await scanner.strata();
  const holds = features.map((_, j) => spec.holds(columns, j));
  const rows = await sampleOf(
    scanner,
    summary.rows,
    features.map((feature, j) => (holds[j] === "number" ? relation.number(feature) : relation.category(feature))),
  );
  const cells = rows.map((row) =>
    features.map(({ kind }, j): Label | null => {
      const text = textIn(row, `v${j}`);
      if (text === null) return null;
      return holds[j] === "number" ? numberIn(row, `v${j}`) : categoryOf(text, kind === "fractional");
    }),
  );
  const codes = Int32Array.from(rows, (row) => strata.find(row));
  if (codes.includes(-1)) failChanged();
  const keys = features.map(({ name }) => name);
  const sample = rows.map((row, r) => ({
    keys,
    cells: cells[r],
    weight: relation.weight ? numberIn(row, "w") : 1,
    copies: numberIn(row, "copies"),
  }));
  const leftOut = weightsToLeaveOut(sample, summary.rows, spec, columns);
  const table = new Table(
    rows.length,
    keys.map((name, j) => columnOf(name, rows.length, (r) => cells[r][j])),
  );
  const labelled = {
    codes: codes.map((c, r) => (wasCounted(fit, cells[r], c) ? c : -1)),
    weights: Float64Array.from(sample, ({ weight }) => weight),
  };
  const calibrator = new Calibrator(fit);
  calibrator.addHeldOut(fit.freeClassifier, fit.encode(table), labelled, leftOut);
  return calibrator.finish();
}

/**
 * Each class's share of its rows, with the weight of each row's `copies`. Equal rows are numbered before they are hashed
 * again, or the sample would take all of them or none.
 */
async function sampleOf(scanner: Scanner, total: number, cells: readonly string[]): Promise<readonly Row[]> {
  const { relation, dialect } = scanner;
  const { labels, classes, used } = await scanner.strata();
  const values = ["label", "fold", ...cells.map((_, j) => `v${j}`)];
  const names = [...values, ...(relation.weight ? ["w"] : [])].join(", ");
  const [weight, order] = relation.weight ? ["sum(w)", "w"] : ["count(*)", "h"];
  const rows = scanner.selected(cells.map((cell, j) => `${cell} AS v${j}`));
  const hashed = `SELECT ${names}, ${dialect.hash(values)} AS h FROM (${rows}) AS used`;
  const copies = `${weight} OVER (PARTITION BY h) AS copies, row_number() OVER (PARTITION BY h ORDER BY ${order}) AS n`;
  const numbered = `SELECT hashed.*, ${copies} FROM (${hashed}) AS hashed`;
  const place = `row_number() OVER (PARTITION BY label ORDER BY ${dialect.hash(["h", "n"])}) AS place`;
  const placed = `SELECT ${names}, copies, ${place} FROM (${numbered}) AS numbered`;
  const quotas = labels.map(
    (label, c) => `WHEN ${relation.literal(label)} THEN ${Math.round(used[c] * rateOf(used[c], total, classes))}`,
  );
  return relation.query(
    `SELECT ${names}, copies FROM (${placed}) AS placed WHERE place <= CASE label ${quotas.join(" ")} END ORDER BY label, place`,
  );
}

/** An engine may normalise a text otherwise than we do. Words that it did not count cannot be taken out again. */
function wasCounted({ spec, columns, terms, summary }: Fit, cells: readonly (Label | null)[], own: number): boolean {
  return terms.list.every(({ encoding, positions: [j] }, t) => {
    if (terms.shares(t) || spec.holds(columns, j) !== "text") return true;
    const words = cells[j] === null ? [] : countWords(String(cells[j]), encoding?.tokenizing ?? {}).keys();
    const { counts, classes, vocabulary: known } = summary.totals[j] as WordCounts;
    const codes = Array.from(words, (word) => known.codeOf(word));
    return codes.every((code) => code >= 0 && counts[code * classes + own] > 0);
  });
}
