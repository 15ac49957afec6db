// Compiled against the installed package, and never run.

import { crossValidate, GaussianNB, loadModel, NaiveBayes, stratifiedKFold, TextNB, tune } from "bayesfold";
import { readTable } from "bayesfold/io";
import { toOnnx } from "bayesfold/onnx";
import { createReport, renderReport } from "bayesfold/report";
import { predict, train, validate } from "bayesfold/workflows";

export async function use(file: Blob): Promise<unknown[]> {
  const word: string = new GaussianNB().fit([[1]], ["a"]).predictOne([1]);
  const numbers: number[] = new TextNB().fit(["a"], new Int32Array(1)).predict(["b"]);
  // @ts-expect-error The labels were strings.
  const wrong: number = new GaussianNB().fit([[1]], ["a"]).predictOne([1]);
  // @ts-expect-error There is no such option.
  const misspelt = new GaussianNB({ alpha: 1 });

  const table = await readTable(file);
  const [X, y] = [table.drop("label"), table.column("label")];
  const { bestModel } = tune(new NaiveBayes(), X, y, { grid: { bins: [5, 10] } });
  const result = crossValidate(bestModel, X, y, { cv: stratifiedKFold(5, { seed: 0 }) });
  const view: HTMLElement = renderReport(createReport(result, { model: bestModel, table: X }));
  const restored: GaussianNB = GaussianNB.fromJSON("{}");
  return [word, numbers, wrong, misspelt, view, restored, loadModel(JSON.stringify(bestModel)).explain({ x: 1 })];
}

export function restore(json: string): unknown[] {
  type Verdict = "spam" | "ham";
  const any: Verdict = loadModel<Verdict>(json).predictOne("hello");
  const filter = TextNB.fromJSON<TextNB<Verdict>>(json);
  const named: Verdict = filter.predictOne("hello");
  // @ts-expect-error Nothing has named the labels' type.
  const unnamed: Verdict = loadModel(json).predictOne("hello");
  // @ts-expect-error There is no such label.
  filter.unlearn(["hello"], ["eggs"]);
  const swapped: TextNB<Verdict> = filter.unlearn(["hello"], ["spam"]).renameClasses([["spam", "ham"]]);
  const renamed: Verdict | "junk" = filter.renameClasses([["spam", "junk"]]).predictOne("hello");
  const top: Verdict = filter.withOptions({ alpha: 2 }).predictTop("hello", 1)[0].label;
  return [any, named, unnamed, swapped, renamed, top];
}

export async function stream(file: Blob): Promise<unknown> {
  const { model } = await train(() => file.stream(), { target: "label", types: { age: "binned" } });
  // @ts-expect-error Training has no folds.
  await train(file, { folds: 5 });
  for await (const { predicted } of predict(model, file)) return predicted;
  return createReport(await validate(file, { folds: "loo", report: true }));
}

export const onnx: Uint8Array = toOnnx(new GaussianNB().fit([[1]], ["a"]), { precision: "float64" });
export const onnxBuffer: ArrayBuffer = toOnnx(new GaussianNB().fit([[1]], ["a"])).buffer;
