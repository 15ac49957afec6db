import { counted, show, showSome } from "../errors.js";
import type { Validation } from "../validation/result.js";
import type { DatasetSummary, ValidationResult } from "../workflows/results.js";
import { describeSource, type Fact, settingsFacts } from "./format.js";

/** The data, where the result knows of any, and then the model and the folds. */
export function validationFacts(
  { dataset, classes, settings }: Validation & Partial<ValidationResult>,
  origin?: Fact,
): Fact[] {
  const data = dataset
    ? datasetFacts(dataset, classes.length, origin ?? ["Read as", describeSource(dataset.read)])
    : [];
  return [...data, ...settingsFacts(settings)];
}

function datasetFacts(dataset: DatasetSummary, classes: number, origin: Fact): Fact[] {
  const byType = new Map<string, string[]>();
  for (const { name, type: read } of dataset.features) {
    const type = read === "number" ? "numeric" : read;
    if (!byType.has(type)) byType.set(type, []);
    byType.get(type)?.push(name);
  }
  const { rows, target, group, weight, ignored, identifiers, sparseColumns } = dataset;
  const facts: (Fact | false)[] = [
    ["Data", `${dataset.name}, ${counted(rows, "row")}`],
    origin,
    ["Target", `column ${show(target)}, ${counted(classes, "class", "classes")}`],
    ...Array.from(
      byType,
      ([type, names], i): Fact => [i === 0 ? "Features" : "", `${names.length} ${type}: ${showSome(names)}`],
    ),
    sparseColumns !== undefined && ["Features", counted(sparseColumns, "sparse column")],
    group !== undefined && ["Groups", `column ${show(group)}`],
    weight !== undefined && ["Weights", `column ${show(weight)}`],
    ignored.length > 0 && ["Ignored", showSome(ignored)],
    identifiers.length > 0 && ["Left out", `${showSome(identifiers)}, which only identifies the rows`],
  ];
  return facts.filter((fact) => fact !== false);
}
