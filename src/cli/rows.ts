import { plain } from "../report/escape.js";
import type { EvaluatedBatch } from "../workflows/results.js";
import { writeFile } from "./output.js";
import { csvEncoder, jsonLinesEncoder, type Rows } from "./shared/encoders.js";
import { probaNames } from "./shared/predictions.js";
import { descriptorOf, STDOUT, type Write } from "./streams.js";

/** Resolves to false once the reader has gone. */
type WriteRows = (rows: Rows) => Promise<boolean>;

interface Warned {
  readonly warnings: readonly string[];
}

/**
 * Gives what `produce` does, with any warnings of the writing added. The header goes out with the first rows, so that a
 * file that is refused leaves no output.
 */
export async function writeRows<T extends Warned>(
  path: string,
  format: "csv" | "json",
  produce: (write: WriteRows) => Promise<T>,
): Promise<T> {
  const onScreen = process.stdout.isTTY && (await descriptorOf(path)) === STDOUT;
  const { encode, warnings } = format === "json" ? jsonLinesEncoder : csvEncoder(onScreen ? plain : undefined);
  let taking = true;
  const rowWriter =
    (write: Write): WriteRows =>
    async (rows) => {
      for (const text of taking ? encode(rows) : []) {
        taking = await write(text);
        if (!taking) break;
      }
      return taking;
    };
  const result = await writeFile(path, (write) => produce(rowWriter(write)));
  return { ...result, warnings: [...result.warnings, ...warnings()] };
}

/** Runs a workflow, and writes its predictions to `path` if there is one. Rows and folds count from 1 there. */
export function withPredictions<T extends Warned>(
  path: string | undefined,
  run: (onPredictions?: (batch: EvaluatedBatch & { folds?: number[] }) => Promise<void>) => Promise<T>,
): Promise<T> {
  if (!path) return run();
  return writeRows(path, "csv", (write) =>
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
