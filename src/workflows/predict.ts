import type { Label } from "../data/labels.js";
import type { Table } from "../data/table.js";
import { counted, fail, show } from "../errors.js";
import type { TrainingSource } from "../io/columns/names.js";
import { advice, type Message, option } from "../messages.js";
import type { AnyModel } from "../models/estimator.js";
import type { Model } from "../models/types.js";
import { readOptions } from "../options.js";
import { likeliest, type RankedClass } from "../parameters/decide.js";
import { asModel } from "../validation/cross-validate.js";
import { Input } from "./dataset/input.js";
import { keepAsWritten } from "./dataset/kept.js";
import { Mismatches } from "./dataset/mismatch.js";
import { rolesToApply } from "./dataset/roles.js";
import { deciding } from "./decisions.js";
import { explainRow } from "./explain.js";
import type { Source } from "./options/columns.js";
import { PREDICT_OPTIONS, type PredictOptions } from "./options/workflows.js";
import type { PredictedBatch, Predictions } from "./results.js";

/** Predicts a source's rows batch by batch. It is opened when the iteration starts, and let go when that stops. */
export function predict(
  fitted: Pick<Model, "classes" | "toJSON">,
  source: Source,
  given: PredictOptions = {},
): Predictions {
  const options = readOptions("predict", given, PREDICT_OPTIONS, {});
  const { proba, top, submission } = options;
  const clash = (["keep", "proba", "top"] as const).find((name) => submission !== undefined && options[name]);
  if (clash) fail("INVALID_OPTION", advice`${option("submission")} cannot go with ${option(clash)}.`);
  const model = deciding(asModel(fitted), options);
  const input = new Input(source, { ...given, proba: proba || top !== undefined });
  const warnings: string[] = [];

  async function* batches(): AsyncGenerator<PredictedBatch, void, undefined> {
    const { file, features, kept } = await input.open(
      (file) => ({ file, ...rolesToApply(file, options, model, false) }),
      model,
    );
    const mismatches = new Mismatches(model, features);
    const featureOf = keepAsWritten(file, kept);
    let rows = 0;
    for await (const batch of file.batches()) {
      const X = batch.with(features.map((name) => featureOf(batch, name)));
      mismatches.add(X);
      rows += X.rows;
      const copied = batch.with(kept.map((name) => batch.require(name))).select(...kept);
      const predicted = model.decide(X);
      yield {
        kept: copied,
        predicted,
        ...(proba && { probabilities: model.predictProba(X) }),
        ...(top && { top: topOf(model, X, top) }),
        ...(submission !== undefined && { submission: submissionOf(model, copied, predicted) }),
        explain: (index) => explainRow(model, X, index, predicted[index]),
      };
    }
    const blank = file.firstBlank?.() ?? rows;
    const unaligned = blank < rows && kept.length === 0 ? [skippedBlank(blank)] : [];
    warnings.push(...input.word([...file.warnings, ...mismatches.warnings(), ...unaligned]));
  }

  const iterator = batches();
  return { warnings, [Symbol.asyncIterator]: () => iterator };
}

function topOf({ fitted }: AnyModel, X: Table, k: number): RankedClass[][] {
  const { labels } = fitted;
  const top = new Array<RankedClass[]>(X.rows);
  fitted.score(X, "probabilities", (scored) => {
    for (const [i, row] of scored.rows.entries()) top[row] = likeliest(labels, k, scored, i * labels.length);
  });
  return top;
}

/** A model that was not trained on a file knows no name for its target. */
function submissionOf({ source, classes }: AnyModel, ids: Table, predicted: readonly (Label | null)[]): Table {
  const name = (source as TrainingSource | undefined)?.target ?? "predicted";
  if (ids.names.includes(name)) {
    fail("INVALID_OPTION", advice`${option("submission")} names ${show(name)}, the target. Name the column of ids.`);
  }
  const codeOf = new Map<Label | null, number>(classes.map((label, c) => [label, c]));
  const codes = Int32Array.from(predicted, (label) => codeOf.get(label) ?? -1);
  return ids.with([...ids.columns, { name, type: "categorical", codes, dictionary: classes }]);
}

function skippedBlank(after: number): Message {
  const problem = `Empty rows get no prediction, and there is one after ${counted(after, "row")}`;
  return advice`${problem}. Match rows up with ${option("keep")}.`;
}
