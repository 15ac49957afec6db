import { stringify } from "csv-stringify/sync";
import type { Label } from "../data/labels.js";
import { inert, plain } from "../report/escape.js";
import type { EvaluatedBatch } from "../workflows/results.js";
import { writeFile } from "./output.js";
import { descriptorOf, STDOUT, type Write } from "./streams.js";

type Row = readonly (Label | null)[];

/** Rows that are asked for a few at a time. */
export interface Rows {
  readonly header: Row;
  readonly count: number;
  rowAt(index: number): Row;
}

/** Resolves to false once the reader has gone. */
type WriteRows = (rows: Rows) => Promise<boolean>;

const CELLS_AT_ONCE = 2 ** 13;

/** The header goes out with the first rows, so that a file that is refused leaves no output. */
export async function writeCsv<T>(path: string, produce: (write: WriteRows) => Promise<T>): Promise<T> {
  const onScreen = process.stdout.isTTY && (await descriptorOf(path)) === STDOUT;
  const cellOf = onScreen ? (cell: Label | null): string => plain(inert(cell)) : inert;
  let started = false;
  let taking = true;
  const rowWriter =
    (write: Write): WriteRows =>
    async ({ header, count, rowAt }) => {
      const atOnce = Math.ceil(CELLS_AT_ONCE / header.length);
      for (let first = 0; first < count && taking; first += atOnce) {
        const rows = started ? [] : [header];
        started = true;
        for (let i = first; i < Math.min(count, first + atOnce); i++) rows.push(rowAt(i));
        const cells = rows.map((row) => row.map(cellOf));
        // A lone empty cell would be a blank line, which readers skip.
        taking = await write(
          stringify(cells, { quoted_match: /[;\t\r\n]/, quoted_empty: header.length === 1 || undefined }),
        );
      }
      return taking;
    };
  return writeFile(path, (write) => produce(rowWriter(write)));
}

export function probaNames(classes: readonly Label[]): string[] {
  return classes.map((label) => `proba_${label}`);
}

/** Runs a workflow, and writes its predictions to `path` if there is one. Rows and folds count from 1 there. */
export function withPredictions<T>(
  path: string | undefined,
  run: (onPredictions?: (batch: EvaluatedBatch & { folds?: number[] }) => Promise<void>) => Promise<T>,
): Promise<T> {
  if (!path) return run();
  return writeCsv(path, (write) =>
    run(async ({ rows, folds, actual, predicted, probabilities, classes = [] }) => {
      await write({
        header: ["row", "fold", "actual", "predicted", "correct", ...probaNames(classes)],
        count: rows.length,
        // An evaluation is one fold.
        rowAt: (i) => [
          rows[i] + 1,
          (folds?.[i] ?? 0) + 1,
          actual[i],
          predicted[i],
          predicted[i] === null ? null : actual[i] === predicted[i],
          ...(probabilities?.row(i) ?? []),
        ],
      });
    }),
  );
}
