// From steps to one SELECT, which reads its source once and keeps each row to itself.

import { groupsOf } from "../../../../data/take.js";
import type { Star } from "../../dialects/dialect.js";
import type { Dialect } from "../../dialects/dialects.js";
import { SOURCE, sourceOf } from "../../source/from.js";
import { layersOf, nameOf, type Step } from "./steps.js";

export interface Selection {
  readonly dialect: Dialect;
  readonly from: string;
  readonly steps: readonly Step[];
  /** Steps to return as they are, before the results. Names are quoted. */
  readonly kept?: readonly Column[];
  readonly results?: readonly Column[];
  /** The source's own columns come first. */
  readonly withSource: boolean;
}

type Column = Pick<Step, "name" | "sql">;

interface Plan extends Omit<Selection, "kept" | "results"> {
  readonly outputs: readonly Column[];
}

export function select({ steps, kept = [], results = [], ...rest }: Selection): string {
  const last = results.map(({ sql }, i): Step => ({ kind: "result", name: nameOf("result", i), sql }));
  const outputs = [...kept, ...results.map(({ name }, i) => ({ name, sql: last[i].name }))];
  const plan = { ...rest, steps: [...steps, ...last], outputs };
  return plan.dialect.star ? nested(plan, plan.dialect.star) : lateral(plan);
}

function listOf(columns: readonly Column[]): string {
  return columns.map(({ name, sql }) => `${sql} AS ${name}`).join(",\n  ");
}

function itemsOf(dialect: Dialect, layer: readonly Step[]): string {
  if (layer[0].kind !== "result") return listOf(layer);
  return dialect.sealed(
    layer.map(({ sql }) => sql),
    layer.map(({ name }) => name),
  );
}

/**
 * A source that already has an output's name would leave two columns of that name, and DuckDB gives the old one to
 * whoever asks. This join makes the name ambiguous, which stops any engine. It matches nothing, and is planned away.
 */
function sourceWithoutClashes({ dialect, from, outputs, withSource }: Plan): string {
  const source = `${sourceOf(dialect, from)} AS ${SOURCE}`;
  if (!withSource) return source;
  const names = outputs.map(({ name }) => name);
  const added = `(SELECT ${names.map((name) => `0 AS ${name}`).join(", ")}) AS added_by_scoring`;
  return `${source}\nLEFT JOIN ${added} ON false AND COALESCE(${names.join(", ")}) = 0`;
}

/** Each layer is a subquery, and the steps are left out at the end. */
function nested(plan: Plan, { added, carry, unpack }: Star): string {
  const { dialect, steps, outputs, withSource } = plan;
  let from = sourceWithoutClashes(plan);
  for (const [i, layer] of layersOf(steps).entries()) {
    const carried = i > 0 ? ["*"] : withSource ? [carry(SOURCE)] : [];
    const own = itemsOf(dialect, layer);
    const items = added === "before" ? [own, ...carried] : [...carried, own];
    from = `(SELECT\n  ${items.join(",\n  ")}\nFROM ${from}) AS layer${i}`;
  }
  const source = withSource ? `${unpack(steps.map(({ name }) => name))},\n  ` : "";
  return `SELECT ${source}${listOf(outputs)}\nFROM ${from}`;
}

/** Each layer is joined to the row. OFFSET keeps PostgreSQL from copying a step into every place that refers to it. */
function lateral(plan: Plan): string {
  const { dialect, steps, outputs, withSource } = plan;
  const joins = layersOf(steps)
    .flatMap((layer) => groupsOf(layer, dialect.limits.columns))
    .map((layer, i) => `\nCROSS JOIN LATERAL (SELECT\n  ${itemsOf(dialect, layer)}\nOFFSET 0) AS layer${i}`);
  const source = withSource ? `${SOURCE}.*,\n  ` : "";
  return `SELECT ${source}${listOf(outputs)}\nFROM ${sourceWithoutClashes(plan)}${joins.join("")}`;
}
