import { cellAt, cellTypeOf } from "../data/column.js";
import type { Label } from "../data/labels.js";
import { entriesOf, type SparseRows } from "../data/sparse.js";
import type { Table } from "../data/table.js";
import type { AnyModel } from "../models/estimator.js";
import { type Contribution, featureName } from "../parameters/explain.js";
import { sum } from "../validation/metrics/metrics.js";
import type { Prediction, PredictionSink } from "../validation/predictions.js";
import { explainRow } from "./explain.js";
import { firstWords } from "./profile/words.js";
import type { Mistake } from "./results.js";

const MOST_MISTAKES = 10;
const MOST_CELLS = 50;
const MOST_REASONS = 5;

/** Classes are indices, and `chance` is the probability that the right one had. */
interface Candidate extends Pick<Prediction, "row" | "actual" | "predicted"> {
  readonly confidence: number;
  readonly chance: number;
  /** Its row alone. */
  table?: Table;
}

function worstFirst(a: Candidate, b: Candidate): number {
  return b.confidence - a.confidence || a.chance - b.chance || a.row - b.row;
}

/** Keeps the rows predicted wrongly with the most confidence, each once. Ties go to the least chance for the right class. */
export class MistakeFinder implements PredictionSink {
  /** How many classes have probabilities. An actual class may be beyond them. */
  readonly #known: number;
  #worst: Candidate[] = [];

  constructor(classes: number) {
    this.#known = classes;
  }

  add({ row, actual, predicted, weight, probabilities, start }: Prediction): void {
    if (actual === predicted || weight === 0) return;
    const chance = actual < this.#known ? probabilities[start + actual] : 0;
    const found = { row, actual, predicted, chance, confidence: probabilities[start + predicted] };
    const worst = this.#worst;
    if (worst.length === MOST_MISTAKES && worstFirst(found, worst[MOST_MISTAKES - 1]) >= 0) return;
    if (worst.some((other) => other.row === row && worstFirst(other, found) <= 0)) return;
    this.#worst = [...worst.filter((other) => other.row !== row), found].sort(worstFirst).slice(0, MOST_MISTAKES);
  }

  /** Quotes those found so far that fall in a batch whose first row is `offset`. */
  quote(batch: Table, offset: number): void {
    for (const mistake of this.#worst) {
      const row = mistake.row - offset;
      if (row >= 0 && row < batch.rows) mistake.table = batch.take([row]);
    }
  }

  /** `labels` are in the order that numbered the classes. A `model` gives the reasons. */
  result(labels: readonly Label[], model?: AnyModel): Mistake[] {
    return this.#worst.map(({ row, actual, predicted, confidence, table }) => {
      const mistake = { row, actual: labels[actual], predicted: labels[predicted], confidence };
      return table ? withQuotation(mistake, table, 0, model) : mistake;
    });
  }
}

/** Adds the place and the cells of a table's row, and what a model makes of them. */
export function withQuotation(mistake: Mistake, table: Table, row: number, model?: AnyModel): Mistake {
  return {
    ...mistake,
    where: table.where(row).replace(/^.* (line|row) (\d+)$/s, "$1 $2"),
    cells: table.sparseRows ? sparseCells(table.sparseRows, row) : namedCells(table, row),
    ...(model && { reasons: reasonsOf(mistake, table, row, model) }),
  };
}

function reasonsOf({ actual, predicted }: Mistake, table: Table, row: number, model: AnyModel): Mistake["reasons"] {
  const { classes, features } = explainRow(model, table, row, predicted);
  const [chosen, right] = [classes.indexOf(predicted), classes.indexOf(actual)];
  const oddsOf = ({ contributions }: Contribution): number => contributions[chosen] - contributions[right];
  const favouring = (all: readonly Contribution[]): Contribution[] =>
    all.filter((each) => oddsOf(each) > 0).sort((a, b) => oddsOf(b) - oddsOf(a));
  const wordsOf = (words: readonly Contribution[]): string[] =>
    firstWords(
      favouring(words).flatMap(({ name, value }) => (value === null ? [] : { word: name, count: 1 })),
      MOST_REASONS,
    );
  const { columns } = model.fitted;
  if (!columns.types && model.spec.holds(columns, 0) === "text") {
    const column = table.find(columns.names?.[0] as string) ?? table.columns[0];
    return [
      { name: column.name, value: cellAt(column, row), odds: sum(features.map(oddsOf)), words: wordsOf(features) },
    ].filter(({ words }) => words.length > 0);
  }
  // A text is quoted for its words, even if together they favour the right class.
  const deciding = new Set([
    ...favouring(features).slice(0, MOST_REASONS),
    ...features.filter(({ words }) => words && wordsOf(words).length > 0).slice(0, 1),
  ]);
  return Array.from(deciding, (feature) => ({
    name: feature.name,
    value: feature.value,
    odds: oddsOf(feature),
    ...(feature.words && { words: wordsOf(feature.words) }),
  }));
}

function namedCells({ columns }: Table, row: number): Mistake["cells"] {
  return columns.slice(0, MOST_CELLS).flatMap((column) => {
    const value = cellAt(column, row);
    return value === null ? [] : { name: column.name, type: cellTypeOf(column), value };
  });
}

function sparseCells(sparse: SparseRows, row: number): Mistake["cells"] {
  const { data, indices } = entriesOf(sparse, row);
  return Array.from(data.subarray(0, MOST_CELLS)).flatMap((value, e) =>
    Number.isNaN(value) ? [] : { name: featureName(indices[e]), type: "number", value },
  );
}
