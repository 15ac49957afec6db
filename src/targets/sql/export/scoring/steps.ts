// A row is scored in steps, each a column that later steps refer to by name, so that nothing is computed twice.

import type { Dialect } from "../../dialects/dialects.js";

/** A step may refer only to kinds in earlier layers. All steps of one kind have one type. */
const LAYERS = [
  ["fold", "kept", "cell", "written", "fraction", "single"],
  ["seconds", "tidy"],
  ["number", "cycle", "words"],
  ["terms", "row", "count", "filled", "deviation", "gappy"],
  ["found", "whitened"],
  ["term"],
  ["score"],
  ["top"],
  ["lead"],
  ["odds"],
  ["total"],
  ["best"],
  ["result"],
] as const;

export type Kind = (typeof LAYERS)[number][number];

export interface Step {
  readonly kind: Kind;
  readonly name: string;
  readonly sql: string;
}

/** The steps of one model, or those that all the models share. */
export class Steps {
  readonly dialect: Dialect;
  readonly #byKind = new Map<Kind, Map<string, Step>>();

  constructor(dialect: Dialect) {
    this.dialect = dialect;
  }

  get all(): Step[] {
    return [...this.#byKind.values()].flatMap((steps) => [...steps.values()]);
  }

  /** The name of a step that computes `sql`. Steps with one `identity` are one step. */
  define(kind: Kind, sql: string, identity = sql): string {
    const steps = this.#byKind.get(kind) ?? new Map<string, Step>();
    const step = steps.get(identity) ?? { kind, name: nameOf(kind, steps.size), sql };
    this.#byKind.set(kind, steps.set(identity, step));
    return step.name;
  }

  /** A step for each class. Their names are the same for every model. */
  defineEach(kind: Kind, byClass: readonly string[]): string[] {
    return byClass.map((sql, c) => this.define(kind, sql, String(c)));
  }
}

export function nameOf(kind: Kind, index: number): string {
  return `_bf_${kind}${index}`;
}

/** Steps of one name become one, which computes what the row's own model has under that name. */
export function mergeByFold(models: readonly Steps[], fold: string): Step[] {
  const byName = new Map<string, { step: Step; foldsOf: Map<string, number[]> }>();
  for (const [f, steps] of models.entries()) {
    for (const step of steps.all) {
      const { foldsOf } = byName.get(step.name) ?? { foldsOf: new Map<string, number[]>() };
      byName.set(step.name, { step, foldsOf: foldsOf.set(step.sql, [...(foldsOf.get(step.sql) ?? []), f]) });
    }
  }
  return Array.from(byName.values(), ({ step, foldsOf }) => {
    if (foldsOf.get(step.sql)?.length === models.length) return step;
    const branches = Array.from(foldsOf, ([sql, folds]) => `WHEN ${fold} IN (${folds.join(", ")}) THEN ${sql}`);
    return { ...step, sql: `CASE ${branches.join("\n    ")} END` };
  });
}

/** The layers that have any steps, in order. */
export function layersOf(steps: readonly Step[]): Step[][] {
  return LAYERS.map((kinds: readonly Kind[]) => steps.filter(({ kind }) => kinds.includes(kind))).filter(
    (layer) => layer.length > 0,
  );
}
