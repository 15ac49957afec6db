// Which of a file's columns is the target, which are features, and which are not read at all.

import type { CellType } from "../../data/column.js";
import type { Label } from "../../data/labels.js";
import { counted, fail, show, showSome } from "../../errors.js";
import { ModelHints, nameFinder } from "../../io/columns/names.js";
import type { OpenFile } from "../../io/columns/schema.js";
import { advice, type Message, option } from "../../messages.js";
import { COLUMN_TYPES } from "../../models/columns/column-types.js";
import type { AnyModel } from "../../models/estimator.js";
import { entriesIn } from "../../realms.js";
import type { ColumnName, GivenType, LabelOptions, TypeOptions } from "../options/columns.js";
import type { FoldOptions } from "../options/folds.js";
import type { PredictOptions } from "../options/workflows.js";
import { LabelReader } from "./labels.js";
import { defaultTarget, refuseList } from "./target.js";
import { givenTime, loneDate, type TimeRole } from "./time.js";

/** Columns as a user gives them. An entry of `ignore` or `keep` may also list several, with commas between. */
export type ColumnChoices = LabelOptions &
  TypeOptions &
  Pick<FoldOptions, "group" | "time" | "timeSeries"> &
  Pick<PredictOptions, "ignore" | "keep" | "submission">;

/** Columns as the file names them. */
export interface Roles extends TimeRole {
  readonly target?: string;
  /** Why the target, which nobody named, may be the wrong column. */
  readonly doubt?: Message;
  readonly group?: string;
  readonly weight?: string;
  /** Those that the file shows at its start. */
  readonly features: readonly string[];
  readonly ignored: readonly string[];
  readonly identifiers: readonly string[];
  readonly kept: readonly string[];
  readonly types: ReadonlyMap<string, GivenType>;
  /** For the target and the group, where they are read. */
  readonly labels?: LabelReader;
  readonly groups?: LabelReader;
}

/** The roles that the user gave, with nothing decided yet. */
export function givenRoles(file: OpenFile, choices: ColumnChoices): Roles {
  const { names, schema } = file;
  const byName = nameFinder(names);
  const find = (given: string): string | undefined =>
    byName(given) ?? (/^\d+$/.test(given) ? names[Number(given) - 1] : undefined);
  const one = (given: ColumnName, under: string): string =>
    find(String(given)) ??
    fail(
      "INVALID_OPTION",
      advice`${option(under)}: ${file.name} has no column ${show(given)}. It has ${showSome(names, 12)}.`,
    );
  const several = (under: "ignore" | "keep"): string[] =>
    (choices[under] ?? [])
      .map(String)
      .flatMap((list) => find(list) ?? list.split(",").map((given) => one(given.trim(), under)));
  const [target, group, givenWeight, time] = (["target", "group", "weight", "time"] as const).map((role) =>
    choices[role] === undefined ? undefined : one(choices[role], role),
  );

  const typed: [ColumnName, GivenType][] = entriesIn(choices.types ?? {});
  const types = new Map(typed.map(([given, type]) => [one(given, "types"), type]));
  const ignored = new Set(several("ignore"));
  for (const [name, type] of types) {
    if (leavesOut(type)) ignored.add(name);
    else schema.choose(name, cellType(type));
  }
  // A file's own weights apply unless the user gives others, or ignores them.
  if (file.weight && givenWeight) ignored.add(file.weight);
  const weight = givenWeight ?? (file.weight && !ignored.has(file.weight) ? file.weight : undefined);
  const special = [target, group, weight].filter((name) => name !== undefined);
  const twice = special.find(
    (name, i) => special.indexOf(name) !== i || name === time || (name === target && ignored.has(name)),
  );
  if (twice) fail("INVALID_OPTION", `Column ${show(twice)} is given two roles. Give it one.`);
  for (const name of special) ignored.delete(name);
  const ordinary = names.filter((name) => !special.includes(name));
  const order = time === undefined ? (choices.timeSeries ? loneDate(file, ordinary) : {}) : givenTime(file, time);
  // An ignored column may still put the rows in order.
  for (const name of ignored) if (name !== order.time) schema.choose(name, "skip");
  if (weight) schema.require(weight, "number");
  const groups = group ? new LabelReader(file, group, { role: "group", type: labelType(types.get(group)) }) : undefined;

  const features = ordinary.filter((name) => !ignored.has(name));
  const kept = choices.submission === undefined ? several("keep") : [one(choices.submission, "submission")];
  return { target, group, weight, features, ignored: [...ignored], identifiers: [], kept, types, groups, ...order };
}

function labelType(given: GivenType | undefined): "number" | "categorical" | undefined {
  if (given === undefined || leavesOut(given)) return undefined;
  return cellType(given) === "number" ? "number" : "categorical";
}

function renamesIn({ label = {} }: ColumnChoices): ReadonlyMap<string, Label> {
  return new Map(entriesIn(label));
}

/** Reads labels that no model has met yet. */
export function labelReader(file: OpenFile, target: string, { types }: Roles, choices: ColumnChoices): LabelReader {
  const type = labelType(types.get(target));
  return new LabelReader(file, target, { role: "label", type, renames: renamesIn(choices) });
}

export function leavesOut(type: GivenType): type is "identifier" | "ignore" {
  return type === "identifier" || type === "ignore";
}

/** What the cells of such a column hold. */
export function cellType(type: Exclude<GivenType, "identifier" | "ignore">): CellType {
  return type === "number" || type === "date" ? type : COLUMN_TYPES[type].holds;
}

/** To learn from a file: every column is a feature, unless it has another role or only identifies its row. */
export function rolesToLearn(file: OpenFile, choices: ColumnChoices): Roles {
  const { schema } = file;
  if (choices.target !== undefined && !file.names.includes(String(choices.target)))
    refuseList(file, String(choices.target));
  const given = givenRoles(file, choices);
  if (given.target !== undefined) refuseList(file, given.target);
  const candidates = given.features.filter((name) => name !== given.time);
  const { target, doubt } = given.target === undefined ? defaultTarget(file, candidates) : { target: given.target };
  const labels = labelReader(file, target, given, choices);
  const others = given.features.filter((name) => name !== target);
  const identifiers = others.filter((name) => schema.role(name) === "identifier");
  const features = others.filter((name) => schema.role(name) !== "identifier");
  for (const name of identifiers) schema.leaveOut(name);
  if (features.length === 0 && !file.sparse) {
    const remedy =
      identifiers.length > 0
        ? advice`${showSome(identifiers)} only identifies its rows. If it says more, pass ${option("types", { NAME: "text" })} or categorical.`
        : advice`If it should have more columns, pass ${option("separator")}.`;
    fail("INVALID_DATA", advice`${file.name} has no column to learn from beside the target ${show(target)}. ${remedy}`);
  }
  return { ...given, target, doubt, features, identifiers, labels };
}

/** To apply a model to a file that was opened for it: the model's columns are the features, and others are not read. */
export function rolesToApply(file: OpenFile, choices: ColumnChoices, model: AnyModel, labelled: boolean): Roles {
  const { schema, names } = file;
  const { features: named, source } = new ModelHints(model);
  const given = givenRoles(file, choices);
  const count = named?.length ?? model.fitted.columns.count;
  const present = new Set(names);
  const lacking = named?.filter((name) => !present.has(name)) ?? [];
  // A key that JSON's first records lack is only a gap.
  if (lacking.length > 0 && (file.source.format !== "json" || lacking.length === count)) {
    const problem = `${file.name} lacks ${counted(lacking.length, "column")} that the model needs: ${showSome(lacking)}`;
    const mayLackHeader = source && ["delimited", "xlsx"].includes(file.source.format);
    const remedy =
      lacking.length === count && mayLackHeader ? advice` If it has no header, pass ${option("header", false)}.` : "";
    fail("INVALID_DATA", advice`${problem}. It has ${showSome(names)}.${remedy}`);
  }

  const needed = new Set(named);
  const spare = given.features.filter(
    (name) => !needed.has(name) && !file.index?.includes(name) && (named || !given.kept.includes(name)),
  );
  const fallback =
    source && !file.sparse ? source.target : named || file.sparse || spare.length > count ? spare.at(-1) : undefined;
  const target = given.target ?? fallback;
  if (labelled && (target === undefined || !present.has(target) || needed.has(target))) {
    const problem = target === undefined ? "has no column" : `cannot use ${show(target)}`;
    fail(
      "INVALID_DATA",
      advice`${file.name} ${problem} as the labels. Name one with ${option("target")}. It has ${showSome(names)}.`,
    );
  }
  const features = named ?? spare.filter((name) => name !== target && !file.sparse);
  if (features.length !== count && !file.sparse) {
    const problem = `${file.name} has ${counted(features.length, "feature")}, but the model has ${count} unnamed ones`;
    fail("INVALID_DATA", advice`${problem}. Leave the others out with ${option("ignore")}.`);
  }

  for (const name of features) needed.add(name);
  for (const name of named ? [] : features) schema.require(name, model.spec.holds(model.fitted.columns, 0) ?? "number");
  const settings = { role: "label", renames: renamesIn(choices), classes: model.classes } as const;
  const labels = labelled && target !== undefined ? new LabelReader(file, target, settings) : undefined;
  const unused = names.filter((name) => !needed.has(name) && name !== given.weight && !(labelled && name === target));
  for (const name of unused) schema.choose(name, given.kept.includes(name) ? "identifier" : "skip");
  schema.fallback = "skip";
  return { ...given, target: labelled ? target : undefined, features, ignored: unused, labels };
}
