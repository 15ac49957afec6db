import { cellAt, type Table } from "../../data/table.js";
import { counted } from "../../errors.js";
import type { AnyModel } from "../../models/estimator.js";
import { reasonsFor } from "../../report/inspection.js";
import { Mismatches } from "../../workflows/dataset/mismatch.js";
import { rolesToApply } from "../../workflows/dataset/roles.js";
import { writeCsv } from "../csv.js";
import type { Flags } from "../flags.js";
import { DataFile, readModel } from "../input.js";
import { checkOutputs } from "../output.js";
import { warn } from "../terminal.js";

export async function predict(modelPath: string, path: string, flags: Flags): Promise<void> {
  await checkOutputs(flags, modelPath, path);
  const model = await readModel(modelPath);
  const file = await (await DataFile.at(path, flags)).open(model);
  const { features, kept } = rolesToApply(file, flags, model, false);
  const mismatches = new Mismatches(model);
  const header = [
    "predicted",
    ...kept,
    ...(flags.proba ? model.classes.map((label) => `proba_${label}`) : []),
    ...(flags.explain ? ["explanation"] : []),
  ];
  let rows = 0;
  await writeCsv(flags.output ?? "-", header, async (writeRows) => {
    for await (const batch of file.batches()) {
      const X = batch.with(features.map((name) => batch.require(name)));
      const copied = kept.map((name) => batch.require(name));
      const predicted = model.predict(X);
      const probabilities = flags.proba ? model.predictProba(X) : undefined;
      mismatches.add(X);
      rows += X.rows;
      await writeRows(X.rows, (r) => [
        predicted[r],
        ...copied.map((column) => cellAt(column, r)),
        ...(probabilities?.row(r) ?? []),
        ...(flags.explain ? [reasonsFor(model.explain(rowFor(model, X, r)))] : []),
      ]);
    }
  });
  warn([...file.warnings, ...mismatches.warnings()]);
  const blank = file.firstBlank?.() ?? rows;
  if (blank < rows && kept.length === 0) {
    warn([`Empty rows get no prediction, and there is one after ${counted(blank, "row")}. Match rows up with --keep.`]);
  }
}

/** A record if the model knows its columns by name, and otherwise a document or a list of numbers. */
function rowFor({ fitted, spec }: AnyModel, X: Table, row: number): unknown {
  if (fitted.columns.names) return X.row(row);
  const cells = X.columns.map((column) => cellAt(column, row));
  return spec.name === "TextNB" ? cells[0] : cells;
}
