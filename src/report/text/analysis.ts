// What follows the first score: a comparison, the columns' importance and a learning curve.

import { counted } from "../../errors.js";
import type { Validation } from "../../validation/result.js";
import type { ComparisonSummary } from "../comparison.js";
import { describeCurve, type Fact, fixed, IMPORTANCE_NOTE } from "../format.js";
import { factLines, page, type Styles, tableLines, wrap } from "./layout.js";

const MOST_COLUMNS = 20;

export function comparisonText(
  { rows, note, verdict }: ComparisonSummary,
  facts: readonly Fact[],
  styles: Styles,
): string {
  return page(
    factLines(
      facts.filter(([name]) => name !== "Model" && name !== "Not the blend"),
      styles,
    ),
    [...tableLines(rows, "lrrrrr", styles), ...wrap(note).map(styles.dim)],
    wrap(verdict).map(styles.bold),
  );
}

export function importanceLines({ importance }: Validation, styles: Styles): string[] {
  if (!importance) return [];
  const rows = importance.slice(0, MOST_COLUMNS).map(({ name, mean, std }) => [name, fixed(mean), fixed(std)]);
  const more = importance.length - rows.length;
  return [
    ...wrap(`Importance: ${IMPORTANCE_NOTE}`).map(styles.dim),
    ...tableLines([["Column", "Mean", "Deviation"], ...rows], "lrr", styles),
    ...(more > 0 ? [`and ${counted(more, "more column")} (--json lists them all)`] : []),
  ];
}

export function curveLines({ learningCurve }: Validation, styles: Styles): string[] {
  if (!learningCurve) return [];
  const rows = learningCurve.map(({ trainSize, accuracy, logLoss }) => [
    String(trainSize),
    fixed(accuracy),
    fixed(logLoss),
  ]);
  return [
    ...tableLines([["Training rows", "Accuracy", "Log loss"], ...rows], "rrr", styles),
    ...wrap(describeCurve(learningCurve)),
  ];
}
