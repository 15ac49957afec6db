import type { Command } from "commander";
import { counted, show } from "../../errors.js";
import { describeDecision } from "../../report/format.js";
import { limitsTerms } from "../../workflows/prune.js";
import { train as trainOn } from "../../workflows/train.js";
import type { Flags } from "../flags.js";
import { openData } from "../input.js";
import { checkOutputs, writeModel } from "../output.js";
import { notify, warn } from "../terminal.js";

async function trainOnFile(path: string, flags: Flags): ReturnType<typeof trainOn> {
  await checkOutputs(flags, path);
  const { source, options } = await openData(path, flags);
  return trainOn(source, options);
}

export async function train(path: string, flags: Flags & { output: string }, command: Command): Promise<void> {
  const { model, fallback, dataset, warnings } =
    flags.database === undefined
      ? await trainOnFile(path, flags)
      : await (await import("../database/learning.js")).train(path, flags, command);
  await writeModel(flags.output, model);
  warn(warnings);
  const size = `${counted(dataset.rows, "row")}, ${counted(model.fitted.columns.count, "feature")}`;
  const target = `${counted(model.classes.length, "class", "classes")} of column ${show(dataset.target)}`;
  const decision = describeDecision(model.decision);
  notify(
    `Saved ${flags.output}: a ${model.spec.name} from ${size} and ${target}.${decision && ` It predicts ${decision}.`}`,
  );
  if (fallback) notify(`Not the blend: ${fallback}`);
  if (limitsTerms(model) && !flags.prune) {
    notify("hint: The file has every term, so that it can merge. --prune saves only those that the model uses.");
  }
}
