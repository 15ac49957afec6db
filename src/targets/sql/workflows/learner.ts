// From the command's options and a table's columns to an unfitted model.

import { fail, show } from "../../../errors.js";
import { advice, type Message, option } from "../../../messages.js";
import type { Columns } from "../../../models/spec.js";
import type { Model } from "../../../models/types.js";
import { Dataset } from "../../../workflows/dataset/dataset.js";
import { cellType, leavesOut, rolesToLearn } from "../../../workflows/dataset/roles.js";
import { modelToLearn } from "../../../workflows/model.js";
import type { ValidateOptions } from "../../../workflows/options.js";
import { isNumeric, Relation, typed } from "../source/relation.js";
import { openSample, type TableIn } from "../source/sample.js";
import type { SqlColumn } from "../source/schema.js";
import { chosenColumns } from "../totals/columns.js";
import { checkFittable } from "../totals/countable.js";

export interface Learner {
  /** Of the sample. It knows what became of each column. */
  readonly dataset: Dataset;
  readonly relation: Relation;
  /** As a file would have it, so that models of files and of tables merge. */
  readonly model: Model;
  /** The same, but told of the columns whose type the engine does not imply. */
  readonly counting: Model;
  readonly excluded: readonly string[];
  /** The columns that were taken for categories only because the sample has no value of theirs. */
  readonly unjudged: readonly string[];
}

export async function openToLearn(table: TableIn, options: ValidateOptions): Promise<Learner> {
  const { file, columns } = await openSample(table);
  const { schema } = file;
  const roles = rolesToLearn(file, options);
  const dataset = new Dataset(file, roles);
  const relation = Relation.of({ ...table, target: dataset.target, weight: roles.weight }, columns);
  const retyped = roles.types.get(dataset.target);
  if (retyped && !leavesOut(retyped) && (cellType(retyped) === "number") !== isNumeric(relation.target)) {
    fail("INVALID_OPTION", `${typed(relation.target)}, and labels keep their type in a database. Cast it in a query.`);
  }

  const features = roles.features.map((name) => relation.column(name));
  const implied = (column: SqlColumn): "number" | "categorical" => (isNumeric(column) ? "number" : "categorical");
  const unjudged = features.filter(({ name, kind }) => kind === "text" && !schema.role(name)).map(({ name }) => name);
  for (const column of features) {
    const role = schema.role(column.name);
    checkFeature(column, role === "number");
    if (!role) schema.choose(column.name, implied(column));
  }
  const model = modelToLearn(file, roles, options) as Model;
  checkFittable(model);

  const unimplied = features.filter((column) => schema.role(column.name) !== implied(column));
  const told = [...unimplied.map(({ name }) => [name, schema.role(name)]), ...chosenColumns(model.spec)];
  const counting = "columns" in model.spec.settings ? model.with({ columns: Object.fromEntries(told) }) : model;
  return { dataset, relation, model, counting, excluded: [...roles.ignored, ...roles.identifiers], unjudged };
}

/** For each of the `unjudged` columns that proved to have values after all. */
export function unjudgedWarnings({ unjudged }: Learner, { names = [], types = [] }: Columns): Message[] {
  return names
    .filter((name, j) => types[j] === "categorical" && unjudged.includes(name))
    .map((name) => {
      const problem = `Column ${show(name)} has no value in the first rows, so it is taken for categories.`;
      return advice`${problem} If it is text, pass ${option("types", { [name]: "text" })}.`;
    });
}

function checkFeature(column: SqlColumn, holdsNumbers: boolean): void {
  if (column.kind === "nested") {
    fail(
      "INVALID_DATA",
      advice`${typed(column)}. Flatten it, or leave it out with ${option("ignore", [column.name])}.`,
    );
  }
  if (holdsNumbers && !isNumeric(column)) {
    const remedy = advice`Cast it in a query, or pass ${option("types", { [column.name]: "categorical" })}`;
    fail(
      "INVALID_DATA",
      advice`Column ${show(column.name)} holds numbers, but its type is ${show(column.type)}. ${remedy}.`,
    );
  }
}
