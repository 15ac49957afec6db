// From the command's options and a table's columns to an unfitted model.

import { fail } from "../../errors.js";
import { advice, type Message, option } from "../../messages.js";
import type { AnyModel } from "../../models/estimator.js";
import { Dataset } from "../../workflows/dataset/dataset.js";
import { cellType, givenRoles, leavesOut, rolesToLearn } from "../../workflows/dataset/roles.js";
import { type Choice, chooseModel } from "../../workflows/model.js";
import type { ValidateOptions } from "../../workflows/options/workflows.js";
import { type CellRole, readCells } from "./read-cells.js";
import { Relation, typed } from "./source/relation.js";
import { judgeByTable, openSample, type TableIn } from "./source/sample.js";
import { isNumeric } from "./source/schema.js";
import { chosenColumns } from "./totals/columns.js";
import { checkFittable } from "./totals/countable.js";
import type { Counting } from "./totals/totals.js";

export interface OpenedTable extends Choice {
  /** The table's first rows, with the role of each column. */
  readonly dataset: Dataset;
  readonly relation: Relation;
  /** The model that a file of these rows would get, so that models of files and of tables merge. */
  readonly model: AnyModel;
  /** The model to count for. It also names each column that the relation's types would take for another kind. */
  readonly counted: AnyModel;
  readonly scope: Counting;
}

/** Opens a table once. The result chooses a model for it, where `obstacle` is as in `chooseModel`. */
export async function openForLearning(
  table: TableIn,
  options: ValidateOptions,
): Promise<(obstacle?: Message) => OpenedTable> {
  const sample = await openSample(table, options);
  const { file, columns } = sample;
  const { schema } = file;
  await judgeByTable(table, sample, givenRoles(file, options).features);
  const roles = rolesToLearn(file, options);
  const dataset = new Dataset(file, roles);
  const stored = Relation.of({ ...table, target: dataset.target, weight: roles.weight }, columns);
  const retyped = roles.types.get(dataset.target);
  if (retyped && !leavesOut(retyped) && (cellType(retyped) === "number") !== isNumeric(stored.target)) {
    fail("INVALID_OPTION", `${typed(stored.target)}, and labels keep their type in a database. Cast it in a query.`);
  }

  const features = roles.features.map((name) => stored.column(name));
  for (const column of features) {
    const { name, kind } = column;
    if (kind === "nested") {
      fail("INVALID_DATA", advice`${typed(column)}. Flatten it, or leave it out with ${option("ignore", [name])}.`);
    }
    if (!schema.role(name)) schema.choose(name, isNumeric(column) ? "number" : kind === "date" ? kind : "categorical");
  }
  // Choosing a model may make a column text or categories.
  checkFittable(chooseModel(dataset, options).model);
  const cells = features.map(({ name }) => [name, schema.role(name) as CellRole] as const);
  // A column's rule settles its unit, which the notation then has.
  for (const { name } of features) schema.rule(name);
  const notation = dataset.trainingSource();
  const relation = await readCells(stored, { roles: new Map([...cells, [dataset.target, "categorical"]]), notation });
  const unimplied = cells.filter(
    ([name, role]) => role === "text" || (role === "categorical" && isNumeric(relation.column(name))),
  );
  const scope = { excluded: [...roles.ignored, ...roles.identifiers, roles.group ?? []].flat(), skipsUnlabelled: true };

  return (obstacle) => {
    const { model, fallback } = chooseModel(dataset, options, obstacle);
    const told = Object.fromEntries([...unimplied, ...chosenColumns(model.spec)]);
    const counted = "columns" in model.spec.settings ? model.with({ columns: told }) : model;
    return { dataset, relation, model, fallback, counted, scope };
  };
}
