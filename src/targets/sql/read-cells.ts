// Before anything is counted, the cells that need it are read as scoring reads them, and each date becomes its parts.

import type { CellType } from "../../data/column.js";
import { numericMarks } from "../../models/columns/readings.js";
import type { ModelSpec } from "../../models/spec.js";
import { DATE_PARTS, DAY, type DatePart, partName } from "../../parameters/dates.js";
import type { InputColumn } from "../parameters.js";
import { Inputs } from "./export/scoring/inputs.js";
import { select } from "./export/scoring/select.js";
import type { Relation } from "./source/relation.js";
import { isNumeric, type SqlColumn } from "./source/schema.js";
import type { Notation } from "./source/values.js";
import { chosenColumns } from "./totals/columns.js";

export type CellRole = Exclude<CellType, "identifier">;

interface CellPlan {
  /** What each column that is to be read holds. Any other stays as it is stored. */
  readonly roles: ReadonlyMap<string, CellRole>;
  readonly notation?: Notation;
  /** Marks for a gap that are labels. */
  readonly labels?: readonly string[];
}

/** A relation whose columns have the types of what they hold. A date's parts follow it. */
export async function readCells(
  relation: Relation,
  { roles, notation = {}, labels = [] }: CellPlan,
): Promise<Relation> {
  const { dialect, source, columns, target } = relation;
  const marks = ["", ...(notation.na ?? []).map((mark) => mark.trim())];
  const numbers = numericMarks(marks);
  const inputs = new Inputs(dialect, notation, columns);
  const read: SqlColumn[] = [];
  const [kept, results]: { name: string; sql: string }[][] = [[], []];

  function add(input: InputColumn): void {
    const { name, holds, date } = input;
    const [kind, type] = holds === "number" ? (["fractional", "double"] as const) : (["text", "text"] as const);
    read.push({ name, kind, type, partOf: date?.name });
    results.push({
      name: dialect.identifier(name),
      sql: holds === "number" ? inputs.number(input) : inputs.text(input),
    });
  }

  for (const column of columns) {
    const { name, kind } = column;
    const role = roles.get(name);
    const isWritten = kind === "text" || kind === "date";
    const hasMarks = role !== undefined && role !== "date" && numbers.length > 0;
    if (isNumeric(column) ? hasMarks : role === "number") {
      add({ name, holds: "number", tidies: false, gaps: numbers });
    } else if (isWritten && (role === "categorical" || role === "text")) {
      const gaps = marks.filter((mark) => column !== target || !labels.includes(mark));
      add({ name, holds: role, tidies: role === "categorical", gaps });
    } else {
      read.push(column);
      kept.push({ name: dialect.identifier(name), sql: inputs.kept(name) });
    }
    for (const part of role === "date" ? await partsOf(relation, column, notation) : []) {
      const holds = part === "time" ? "number" : "categorical";
      add({ name: partName(name, part), holds, date: { name, part }, tidies: false, gaps: [] });
    }
  }
  if (results.length === 0) return relation;
  // As results they are sealed, so that no planner copies their expressions into every later use.
  return relation.over(select({ dialect, from: source, steps: inputs.steps, kept, results, withSource: false }), read);
}

/** A date has an hour if any cell is not at midnight. The query ends at the first such. */
async function partsOf(relation: Relation, column: SqlColumn, notation: Notation): Promise<DatePart[]> {
  const { dialect, source } = relation;
  const inputs = new Inputs(dialect, notation, [column]);
  const kept = [{ name: "seconds", sql: inputs.seconds(column.name) }];
  const dates = select({ dialect, from: source, steps: inputs.steps, kept, withSource: false });
  const timed = `SELECT seconds FROM (${dates}) AS dates WHERE seconds <> floor(seconds / ${DAY}) * ${DAY} LIMIT 1`;
  const hasTime = column.type.toLowerCase() !== "date" && (await relation.query(timed)).length > 0;
  return DATE_PARTS.filter((part) => hasTime || part !== "hour");
}

/** The library reads text as it is stored, as `fit` does. Only a model of tables takes dates, and only they are read. */
export function withDates(relation: Relation, spec: ModelSpec, excluded?: string): Promise<Relation> {
  const chosen = chosenColumns(spec);
  const isDate = ({ name, kind }: SqlColumn): boolean =>
    name !== excluded && (chosen.get(name)?.type ?? kind) === "date";
  const dates = relation.columns.filter(
    (column) => "columns" in spec.settings && column !== relation.target && isDate(column),
  );
  return readCells(relation, { roles: new Map(dates.map(({ name }) => [name, "date"])) });
}
