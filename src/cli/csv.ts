import { stringify } from "csv-stringify/sync";
import type { Label } from "../data/labels.js";
import { inert, plain } from "../report/escape.js";
import type { OutOfFold } from "../validation/result.js";
import type { EvaluatedBatch } from "../workflows/results.js";
import { type Write, writeFile } from "./output.js";

type Row = readonly (Label | null)[];

/** Rows that are asked for a few at a time. */
export interface Rows {
  readonly header: Row;
  readonly count: number;
  rowAt(index: number): Row;
}

export type WriteRows = (rows: Rows) => Promise<void>;

const ROWS_AT_ONCE = 2048;

/** The header goes out with the first rows, so that a file that is refused leaves no output. */
export function writeCsv<T>(path: string, produce: (write: WriteRows) => Promise<T>): Promise<T> {
  const onScreen = path === "-" && process.stdout.isTTY;
  const cellOf = onScreen ? (cell: Label | null): string => plain(inert(cell)) : inert;
  let started = false;
  const rowWriter =
    (write: Write): WriteRows =>
    async ({ header, count, rowAt }) => {
      for (let first = 0; first < count; first += ROWS_AT_ONCE) {
        const rows = started ? [] : [header];
        started = true;
        for (let i = first; i < Math.min(count, first + ROWS_AT_ONCE); i++) rows.push(rowAt(i));
        await write(
          stringify(
            rows.map((row) => row.map(cellOf)),
            { quoted_match: /[;\t\r\n]/ },
          ),
        );
      }
    };
  return writeFile(path, (write) => produce(rowWriter(write)));
}

/** Rows and folds count from 1 here. An evaluation is one fold. */
export function predictionRows(predictions: OutOfFold | EvaluatedBatch): Rows {
  const { rows, actual, predicted } = predictions;
  const folds = "folds" in predictions ? predictions.folds : undefined;
  return {
    header: ["row", "fold", "actual", "predicted", "correct"],
    count: rows.length,
    rowAt: (i) => [rows[i] + 1, (folds?.[i] ?? 0) + 1, actual[i], predicted[i], actual[i] === predicted[i]],
  };
}
