import { cellAt, type Table } from "../data/table.js";
import { checkRowIndex } from "../data/take.js";
import { counted } from "../errors.js";
import { CategoryChecker } from "../io/columns/category-checker.js";
import { advice, type Message, option } from "../messages.js";
import type { AnyModel } from "../models/estimator.js";
import type { Explanation } from "../models/explain.js";
import type { Model } from "../models/types.js";
import { flag, readOptions } from "../options.js";
import { asModel } from "../validation/cross-validate.js";
import { Input } from "./dataset/input.js";
import { Mismatches } from "./dataset/mismatch.js";
import { rolesToApply } from "./dataset/roles.js";
import type { PredictOptions, Source } from "./options.js";
import type { PredictedBatch, Predictions } from "./results.js";
import { columnList, sourceRules } from "./rules.js";
import { explainSparse } from "./sparse.js";

/** Predicts a source's rows batch by batch. It is opened when the iteration starts, and let go when that stops. */
export function predict(
  fitted: Pick<Model, "classes" | "toJSON">,
  source: Source,
  given: PredictOptions = {},
): Predictions {
  const model = asModel(fitted);
  const options = readOptions("predict", given, { keep: columnList, proba: flag, ...sourceRules }, {});
  const input = new Input(source, given);
  const mismatches = new Mismatches(model);
  const warnings: string[] = [];

  async function* batches(): AsyncGenerator<PredictedBatch, void, undefined> {
    const { file, features, kept } = await input.open(
      (file) => ({ file, ...rolesToApply(file, options, model, false) }),
      model,
    );
    // A feature that is also kept is written as the model read it, which may have rounded it.
    const numbers = kept.filter((name) => file.schema.role(name) === "number");
    const checker = new CategoryChecker();
    let rows = 0;
    for await (const batch of file.batches()) {
      const select = (names: readonly string[]): Table => batch.with(names.map((name) => batch.require(name)));
      const X = select(features);
      mismatches.add(X);
      checker.add(select(numbers));
      rows += X.rows;
      yield {
        kept: select(kept).select(...kept),
        predicted: model.predict(X),
        ...(options.proba && { probabilities: model.predictProba(X) }),
        explain: (index) => explainRow(model, X, index),
      };
    }
    const blank = file.firstBlank?.() ?? rows;
    const unaligned = blank < rows && kept.length === 0 ? [skippedBlank(blank)] : [];
    warnings.push(...input.word([...file.warnings, ...mismatches.warnings(), ...checker.warnings(), ...unaligned]));
  }

  const iterator = batches();
  return { warnings, [Symbol.asyncIterator]: () => iterator };
}

function skippedBlank(after: number): Message {
  const problem = `Empty rows get no prediction, and there is one after ${counted(after, "row")}`;
  return advice`${problem}. Match rows up with ${option("keep")}.`;
}

function explainRow(model: AnyModel, X: Table, row: number): Explanation {
  checkRowIndex(row, X.rows);
  return X.sparseRows ? explainSparse(model, X.sparseRows, row) : model.explain(rowFor(model, X, row));
}

/** A record if the model knows its columns by name, and otherwise a document or a list of numbers. */
function rowFor({ fitted, spec }: AnyModel, X: Table, row: number): unknown {
  if (fitted.columns.names) return X.row(row);
  const cells = X.columns.map((column) => cellAt(column, row));
  return spec.holds(fitted.columns, 0) === "text" ? cells[0] : cells;
}
