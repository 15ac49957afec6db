import { counted, show, showSome } from "../errors.js";
import type { Dataset } from "../workflows/dataset/dataset.js";
import { describeSource, type Fact } from "./format.js";

const NOUNS = { number: "numeric", categorical: "categorical", text: "text", identifier: "identifier", skip: "unread" };

/** What was read from a file, and what became of each column. */
export function datasetFacts({ file, roles, rows, target }: Dataset, classes: number): Fact[] {
  const byType = new Map<string, string[]>();
  for (const name of roles.features) {
    const role = file.schema.role(name);
    const type = role ? NOUNS[role] : "empty";
    if (!byType.has(type)) byType.set(type, []);
    byType.get(type)?.push(name);
  }
  const { group, weight, ignored, identifiers } = roles;
  const facts: (Fact | false)[] = [
    ["Data", `${file.name}, ${counted(rows, "row")}`],
    ["Read as", describeSource(file.source)],
    ["Target", `column ${show(target)}, ${counted(classes, "class", "classes")}`],
    ...Array.from(
      byType,
      ([type, names], i): Fact => [i === 0 ? "Features" : "", `${names.length} ${type}: ${showSome(names)}`],
    ),
    group !== undefined && ["Groups", `column ${show(group)}`],
    weight !== undefined && ["Weights", `column ${show(weight)}`],
    ignored.length > 0 && ["Ignored", showSome(ignored)],
    identifiers.length > 0 && ["Left out", `${showSome(identifiers)}, which only identifies the rows`],
  ];
  return facts.filter((fact) => fact !== false);
}
