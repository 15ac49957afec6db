import { stringify } from "csv-stringify/sync";
import type { Label } from "../data/labels.js";
import { inert, plain } from "../report/escape.js";
import { type Write, writeFile } from "./output.js";

export type Row = readonly (Label | null)[];

/** Appends `count` rows, asking for a few at a time. */
export type WriteRows = (count: number, rowAt: (index: number) => Row) => Promise<void>;

const ROWS_AT_ONCE = 2048;

/** The header is held back until the first rows are ready, so that a file that is refused leaves no output. */
export function writeCsv<T>(path: string, header: Row, produce: (writeRows: WriteRows) => Promise<T>): Promise<T> {
  const onScreen = path === "-" && process.stdout.isTTY;
  const cellOf = onScreen ? (cell: Label | null): string => plain(inert(cell)) : inert;
  let waiting = [header];
  const rowWriter =
    (write: Write): WriteRows =>
    async (count, rowAt) => {
      for (let first = 0; first < count; first += ROWS_AT_ONCE) {
        const rows = waiting;
        waiting = [];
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

export const PREDICTIONS_HEADER: Row = ["row", "fold", "actual", "predicted", "correct"];
