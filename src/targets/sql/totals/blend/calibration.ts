// The blend's weights, from a sample of the rows. A local fit picks those by their order, and here a hash does.

import type { Label } from "../../../../data/labels.js";
import { columnOf } from "../../../../data/records.js";
import { Table } from "../../../../data/table.js";
import type { Calibration } from "../../../../models/calibration/calibration.js";
import { Calibrator } from "../../../../models/calibration/calibrator.js";
import { SAMPLE_ROWS } from "../../../../models/calibration/sampling.js";
import { Classifier } from "../../../../models/classifier.js";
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
  const { spec, columns, terms, labels, summary } = fit;
  const strata = await scanner.strata();
  const holds = features.map((_, j) => spec.holds(columns, j));
  const rows = await sampleOf(
    scanner,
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
  const weights = relation.weight && Float64Array.from(rows, (row) => numberIn(row, "w"));
  // A class's only row says nothing once left out.
  const sample = [...rows.keys()].filter((r) => strata.used[codes[r]] > 1 && wasCounted(fit, cells[r], codes[r]));

  const table = new Table(
    rows.length,
    features.map(({ name }, j) => columnOf(name, rows.length, (r) => cells[r][j])),
  );
  // Fixed priors play no part in it.
  const classifier = new Classifier({ ...spec, priors: undefined }, terms, labels, summary);
  const calibrator = new Calibrator(classifier);
  calibrator.addHeldOut(classifier, fit.encode(table), sample, { codes, weights });
  return calibrator.finish();
}

/** Equal rows are numbered before they are hashed again, or the sample would take all of them or none. */
function sampleOf(scanner: Scanner, cells: readonly string[]): Promise<readonly Row[]> {
  const { relation, dialect } = scanner;
  const names = ["label", "fold", ...(relation.weight ? ["w"] : []), ...cells.map((_, j) => `v${j}`)];
  const rows = scanner.selected(cells.map((cell, j) => `${cell} AS v${j}`));
  const hashed = `SELECT ${names.join(", ")}, ${dialect.hash(names)} AS h FROM (${rows}) AS used`;
  const numbered = `SELECT hashed.*, row_number() OVER (PARTITION BY h ORDER BY h) AS n FROM (${hashed}) AS hashed`;
  const order = dialect.hash(["h", "n"]);
  return relation.query(
    `SELECT ${names.join(", ")} FROM (${numbered}) AS numbered ORDER BY ${order} LIMIT ${SAMPLE_ROWS}`,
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
