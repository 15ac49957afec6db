import { counted, fail, show } from "../../errors.js";
import { openToLearn } from "../choose.js";
import type { Flags } from "../flags.js";
import { DataFile } from "../input.js";
import { checkOutputs, writeModel } from "../output.js";
import { notify, warn } from "../terminal.js";

export async function train(path: string, flags: Flags & { output: string }): Promise<void> {
  await checkOutputs(flags, path);
  const { dataset, model } = await openToLearn(await DataFile.at(path, flags), flags);
  let learned = false;
  for await (const { X, target, weights } of dataset.batches()) {
    model.partialFit(X, target.asLabels, { sampleWeight: weights });
    learned ||= weights?.some((weight) => weight > 0) ?? true;
  }
  if (!learned) fail("INVALID_DATA", `${dataset.file.name} has no row with any weight.`);
  // Settings that do not suit the data are refused before anything is saved.
  model.fitted.derived;
  model.source = dataset.trainingSource();
  await writeModel(flags.output, model);

  const { identifiers } = dataset.roles;
  warn([
    ...dataset.warnings(),
    ...identifiers.map((name) => `Column ${show(name)} only identifies the rows, and is left out.`),
  ]);
  const size = `${counted(dataset.rows, "row")}, ${counted(model.fitted.columns.count, "feature")}`;
  const target = `${counted(model.classes.length, "class", "classes")} of column ${show(dataset.target)}`;
  notify(`Saved ${flags.output}: a ${model.spec.name} from ${size} and ${target}.`);
}
