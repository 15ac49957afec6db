import type { Label } from "../data/labels.js";
import { cellAt, type Table } from "../data/table.js";
import type { OutOfFold } from "../validation/result.js";
import { confidenceOf } from "./curves.js";
import { brief } from "./format.js";

export interface Mistake {
  /** Its index among the rows. */
  readonly row: number;
  readonly actual: string;
  readonly predicted: string;
  readonly confidence: number;
  /** Where the row stands in its file, and the start of its cells. */
  where?: string;
  excerpt?: string;
}

const MOST_MISTAKES = 10;
const EXCERPT_LENGTH = 200;

/**
 * The rows predicted wrongly with the most confidence, each once. Ties go to the least chance for the right class.
 * @internal
 */
export function confidentMistakes(predictions: OutOfFold, classes: readonly Label[]): Mistake[] {
  const { rows, actual, predicted, probabilities, weights } = predictions;
  const columnOf = new Map(classes.map((label, c) => [label, c]));
  let worst: { index: number; confidence: number; chance: number }[] = [];
  const compare = (a: (typeof worst)[number], b: typeof a): number =>
    b.confidence - a.confidence || a.chance - b.chance;
  for (let index = 0; index < rows.length; index++) {
    if (actual[index] === predicted[index] || weights?.[index] === 0) continue;
    const chance = probabilities.data[index * probabilities.cols + (columnOf.get(actual[index]) as number)];
    const mistake = { index, chance, confidence: confidenceOf(predictions, index) };
    if (worst.length === MOST_MISTAKES && compare(mistake, worst[MOST_MISTAKES - 1]) >= 0) continue;
    if (worst.some((other) => rows[other.index] === rows[index])) continue;
    worst = [...worst, mistake].sort(compare).slice(0, MOST_MISTAKES);
  }
  return worst.map(({ index, confidence }) => ({
    row: rows[index],
    actual: String(actual[index]),
    predicted: String(predicted[index]),
    confidence,
  }));
}

/**
 * Quotes the mistakes that fall in a batch whose first row is `offset`.
 * @internal
 */
export function quoteMistakes(mistakes: readonly Mistake[], batch: Table, offset: number): void {
  for (const mistake of mistakes) {
    const row = mistake.row - offset;
    if (row < 0 || row >= batch.rows) continue;
    const cells = batch.columns.slice(0, EXCERPT_LENGTH / 4).flatMap((column) => {
      const cell = cellAt(column, row);
      if (cell === null) return [];
      const text = typeof cell === "number" ? brief(cell) : String(cell);
      return column.type === "text" ? text : `${column.name}=${text}`;
    });
    const text = cells.join(", ");
    mistake.excerpt = text.length > EXCERPT_LENGTH ? `${text.slice(0, EXCERPT_LENGTH).toWellFormed()}…` : text;
    mistake.where = batch.where(row).replace(/^.* (line|row) (\d+)$/s, "$1 $2");
  }
}
