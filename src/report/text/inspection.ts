import { MOST_DISTINCT } from "../../workflows/dataset/summary.js";
import type { ColumnSummary, Inspection } from "../../workflows/results.js";
import { brief, type Fact, fixed } from "../format.js";
import type { ModelInspection } from "../inspection.js";
import type { TellingFeature } from "../learned.js";
import { clip, factLines, fitted, page, type Styles, tableLines, WIDTH, wrap } from "./layout.js";

const MOST_COLUMNS = 200;
const MOST_CLASSES = 40;
const MOST_RANKED = 30;
const MOST_DETAILED = 5;

function listed(lines: string[], total: number, most: number): string[] {
  return total > most ? [...lines, `and ${total - most} more (--json lists them all)`] : lines;
}

function valuesOf({ min, max, first, last, distinct, examples }: ColumnSummary): string {
  if (first !== undefined) return `${first} to ${last}`;
  if (min !== undefined && max !== undefined) return `${brief(min)} to ${brief(max)}`;
  return examples ? `${distinct}${distinct === MOST_DISTINCT ? "+" : ""}: ${examples.join(", ")}` : "";
}

export function dataText({ columns, names, target }: Inspection, facts: readonly Fact[], styles: Styles): string {
  const ifMeasured = (cell: string): string[] => (target === undefined ? [] : [cell]);
  const rows = columns.slice(0, MOST_COLUMNS).map((column) => {
    const { name, type, missing, bits } = column;
    const measured = ifMeasured(bits === undefined ? "" : fixed(bits));
    return [
      String(names.indexOf(name) + 1 || ""),
      name,
      type ?? "empty",
      String(missing),
      ...measured,
      valuesOf(column),
    ];
  });
  const head = ["#", "Column", "Type", "Missing", ...ifMeasured("Bits"), "Values"];
  const table = tableLines([head, ...rows], ["rllr", ...ifMeasured("r"), "l"].join(""), styles);
  return page(factLines(facts, styles), listed(table, columns.length, MOST_COLUMNS));
}

export function modelText(model: ModelInspection, facts: readonly Fact[], styles: Styles): string {
  const { classes, classPrior, classWeights, features } = model;
  const names = classes.slice(0, MOST_CLASSES).map(String);
  const priors = names.map((name, c) => [name, fixed(classPrior[c]), brief(classWeights[c])]);
  const ranking = features.slice(0, MOST_RANKED).map(({ name, kind, bits }) => [name, kind, fixed(bits)]);
  return page(
    factLines(facts, styles),
    listed(tableLines([["Class", "Prior", "Rows"], ...priors], "lrr", styles), classes.length, MOST_CLASSES),
    listed(
      tableLines([["Most telling features", "Kind", "Bits"], ...ranking], "llr", styles),
      features.length,
      MOST_RANKED,
    ),
    wrap("These bits are what the model believes. inspect DATA --target COLUMN measures them on the rows."),
    ...features
      .slice(0, MOST_DETAILED)
      .map((feature) => [styles.bold(clip(feature.name, WIDTH)), ...details(feature, names, styles)]),
  );
}

function details(feature: TellingFeature, classes: readonly string[], styles: Styles): string[] {
  if (feature.kind === "normal") {
    const rows = classes.map((name, c) => [name, brief(feature.means[c]), brief(feature.deviations[c])]);
    return tableLines([["Class", "Mean", "Deviation"], ...rows], "lrr", styles);
  }
  const { values, shares, kind } = feature;
  const percent = (share: number): string => `${(100 * share).toFixed(kind === "terms" ? 2 : 0)}%`;
  if (classes.length <= 6) {
    const rows = values.map((value, v) => [value, ...shares[v].map(percent)]);
    return tableLines([["", ...fitted(classes, 10)], ...rows], `l${"r".repeat(classes.length)}`, styles);
  }
  const rows = classes.map((name, c) => {
    const commonest = [...values.keys()].sort((a, b) => shares[b][c] - shares[a][c]).slice(0, 4);
    return [name, commonest.map((v) => `${values[v]} (${percent(shares[v][c])})`).join(", ")];
  });
  return tableLines([["Class", "Commonest"], ...rows], "ll", styles);
}
