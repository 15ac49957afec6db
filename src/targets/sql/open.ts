// From the command's options and a table's columns to an unfitted model.

import { fail, show } from "../../errors.js";
import { advice, type Message, option, worded } from "../../messages.js";
import type { Columns } from "../../models/columns/columns.js";
import type { AnyModel } from "../../models/estimator.js";
import { Dataset } from "../../workflows/dataset/dataset.js";
import { cellType, leavesOut, rolesToLearn } from "../../workflows/dataset/roles.js";
import { type Choice, chooseModel } from "../../workflows/model.js";
import type { ValidateOptions } from "../../workflows/options/workflows.js";
import { isNumeric, Relation, typed } from "./source/relation.js";
import { openSample, type TableIn } from "./source/sample.js";
import type { SqlColumn } from "./source/schema.js";
import { chosenColumns } from "./totals/columns.js";
import { checkFittable } from "./totals/countable.js";
import type { Counting } from "./totals/totals.js";

export interface OpenedTable extends Choice {
  /** The table's first rows, with the role of each column. */
  readonly dataset: Dataset;
  readonly relation: Relation;
  /** The model that a file of these rows would get, so that models of files and of tables merge. */
  readonly model: AnyModel;
  /** The model to count for. It also names the type of each column whose SQL type implies another. */
  readonly counted: AnyModel;
  readonly scope: Counting;
  /** Warns of the columns that are empty in the first rows, but have values in the `columns` that were counted. */
  doubts(columns: Columns): string[];
}

/** `obstacle` is as in `chooseModel`. */
export async function openForLearning(
  table: TableIn,
  options: ValidateOptions,
  obstacle?: Message,
): Promise<OpenedTable> {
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
  const { model, fallback } = chooseModel(dataset, options, obstacle);
  checkFittable(model);

  const unimplied = features.filter((column) => schema.role(column.name) !== implied(column));
  const told = [...unimplied.map(({ name }) => [name, schema.role(name)]), ...chosenColumns(model.spec)];
  const counted = "columns" in model.spec.settings ? model.with({ columns: Object.fromEntries(told) }) : model;
  const scope = { excluded: [...roles.ignored, ...roles.identifiers], skipsUnlabelled: true };
  const doubts = ({ names = [], types = [] }: Columns): string[] =>
    names
      .filter((name, j) => types[j] === "categorical" && unjudged.includes(name))
      .map((name) => worded(unjudgedWarning(name), options.wording));
  return { dataset, relation, model, fallback, counted, scope, doubts };
}

function unjudgedWarning(name: string): Message {
  const problem = `Column ${show(name)} has no value in the first rows, so it is taken for categories.`;
  return advice`${problem} If it is text, pass ${option("types", { [name]: "text" })}.`;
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
