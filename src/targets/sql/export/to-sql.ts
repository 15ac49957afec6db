import type { Label } from "../../../data/labels.js";
import { counted, fail, show } from "../../../errors.js";
import type { Model } from "../../../models/types.js";
import { checkOption, readOptions } from "../../../options.js";
import { type Exported, givenName, parametersOf } from "../../parameters.js";
import { DIALECTS, type Dialect, type DialectName, dialectRule } from "../dialects/dialects.js";
import { fromRule } from "../source/from.js";
import type { SqlColumn } from "../source/schema.js";
import { Inputs } from "./scoring/inputs.js";
import { type Posterior, posteriorOf } from "./scoring/posterior.js";
import { select } from "./scoring/select.js";

export interface ToSqlOptions {
  readonly dialect: DialectName;
  /** A table or a query, in SQL. It is written into the result as it is. */
  readonly from: string;
}

/**
 * One `SELECT` that scores each row of `from`: its columns, then `predicted`, then `proba_LABEL` for each class.
 * `predicted` is what `decide` gives, so it is NULL only below the model's `minConfidence`.
 */
export function toSql(model: Model, options: ToSqlOptions): string {
  const given = readOptions("toSql", options, { dialect: dialectRule, from: fromRule }, {});
  checkOption("dialect", given.dialect, dialectRule);
  checkOption("from", given.from, fromRule);
  return predictionQuery(parametersOf(model), DIALECTS[given.dialect], given.from);
}

/**
 * What `toSql` gives. `columns` are those of `from`, where they are known.
 * @internal
 */
export function predictionQuery(
  parameters: Exported,
  dialect: Dialect,
  from: string,
  columns?: readonly SqlColumn[],
): string {
  const names = ["predicted", ...parameters.classes.map((label) => `proba_${label}`)];
  checkNames(dialect, parameters, names);

  const posterior = posteriorOf([parameters], parameters.classes, new Inputs(dialect, parameters.source, columns));
  const results = [predicted(dialect, parameters, posterior), ...posterior.probabilities].map((sql, i) => ({
    name: dialect.identifier(names[i]),
    sql,
  }));
  return select({ dialect, from, steps: posterior.steps, results, withSource: true });
}

function predicted(dialect: Dialect, { classes, minConfidence }: Exported, posterior: Posterior): string {
  const { best, probabilities } = posterior;
  const ofBest = (values: readonly string[]): string =>
    `CASE ${best} ${values.map((value, c) => `WHEN ${c} THEN ${value}`).join(" ")} END`;
  const label = ofBest(literalsOf(dialect, classes));
  return minConfidence
    ? `CASE WHEN ${ofBest(probabilities)} >= ${dialect.double(minConfidence)} THEN ${label} END`
    : label;
}

function literalsOf(dialect: Dialect, labels: readonly Label[]): string[] {
  const whole = labels.every(Number.isSafeInteger);
  return labels.map((label) => {
    if (typeof label === "string") return dialect.text(label);
    return typeof label === "number" && !whole ? dialect.double(label) : String(label);
  });
}

/** Refuses names that the engine would cut, or could not tell apart. */
function checkNames(dialect: Dialect, { columns }: Exported, added: readonly string[]): void {
  const { title, limits } = dialect;
  const names = [...new Set(columns.map(givenName)), ...added];
  if (names.length > limits.columns) {
    const problem = `${title} returns at most ${counted(limits.columns, "column")}`;
    fail(
      "LIMIT_EXCEEDED",
      `${problem}, but the model's columns and its results are ${counted(names.length, "column")}.`,
    );
  }
  const long = added.find((name) => new TextEncoder().encode(name).length > limits.nameBytes);
  if (long) {
    fail(
      "LIMIT_EXCEEDED",
      `${title} would cut the name ${show(long)} to ${limits.nameBytes} bytes. Rename that class.`,
    );
  }
  const seen = new Map<string, string>();
  for (const name of names) {
    const other = seen.get(dialect.foldName(name));
    if (other !== undefined) {
      const problem = `The result would have the columns ${show(other)} and ${show(name)}, which are one name to ${title}.`;
      fail("INVALID_DATA", `${problem} Rename a column or a class.`);
    }
    seen.set(dialect.foldName(name), name);
  }
}
