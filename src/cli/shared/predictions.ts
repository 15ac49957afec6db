// The columns that `predict` writes.

import { cellAt } from "../../data/column.js";
import type { Label } from "../../data/labels.js";
import type { Table } from "../../data/table.js";
import { reasonsFor } from "../../report/inspection.js";
import type { PredictedBatch } from "../../workflows/results.js";
import type { Rows } from "./encoders.js";

interface Additions {
  readonly top?: number;
  readonly proba?: boolean;
  readonly explain?: boolean;
}

export function probaNames(classes: readonly Label[]): string[] {
  return classes.map((label) => `proba_${label}`);
}

export function predictionRows(batch: PredictedBatch, classes: readonly Label[], additions: Additions): Rows {
  const { predicted, top, probabilities, submission, explain } = batch;
  if (submission) return { ...tableRows(submission), hasIds: true };
  return {
    header: ["predicted", ...batch.kept.names, ...addedNames(classes, additions)],
    count: predicted.length,
    rowAt(r) {
      const row = [predicted[r]];
      for (const column of batch.kept.columns) row.push(cellAt(column, r));
      if (top) for (const { label, probability } of top[r]) row.push(label, probability);
      if (probabilities) for (const probability of probabilities.row(r)) row.push(probability);
      if (additions.explain) row.push(reasonsFor(explain(r)));
      return row;
    },
  };
}

function addedNames(classes: readonly Label[], { top = 0, proba, explain }: Additions): string[] {
  return [
    ...classes.slice(0, top).flatMap((_, i) => [`top_${i + 1}`, `top_${i + 1}_proba`]),
    ...(proba ? probaNames(classes) : []),
    ...(explain ? ["explanation"] : []),
  ];
}

function tableRows({ names, rows, columns }: Table): Rows {
  return { header: names, count: rows, rowAt: (r) => columns.map((column) => cellAt(column, r)) };
}
