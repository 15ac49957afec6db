// `predict --database --into`: the engine scores the rows and keeps the result.

import type { Command } from "commander";
import { counted, fail, show, showSome } from "../../errors.js";
import { givenName, type InputColumn, parametersOf } from "../../targets/parameters.js";
import { DIALECTS, type Dialect } from "../../targets/sql/dialects/dialects.js";
import { driftWarnings } from "../../targets/sql/drift.js";
import { predictionQuery } from "../../targets/sql/export/to-sql.js";
import { sourceOf } from "../../targets/sql/source/from.js";
import { describe, type SqlColumn } from "../../targets/sql/source/schema.js";
import { unseenIn } from "../../targets/sql/unseen.js";
import { deciding } from "../../workflows/decisions.js";
import type { Flags } from "../flags.js";
import { readModel } from "../input.js";
import { probaNames } from "../shared/predictions.js";
import { notify, warn } from "../terminal.js";
import { withDatabase } from "./database.js";
import { engineFor } from "./engines.js";
import { refuseFlags } from "./other-flags.js";
import { checkTableName } from "./table-name.js";

export async function predictInto(modelPath: string, from: string, flags: Flags, command: Command): Promise<void> {
  const { database: url, into: table } = flags;
  if (url === undefined) fail("INVALID_OPTION", "--into names a table, so it needs --database. For a file, pass -o.");
  if (table === undefined) fail("INVALID_OPTION", "In a database, predict writes a new table. Name it with --into.");
  refuseFlags(command, ["into", "proba", "priors", "threshold", "minConfidence"]);
  const dialect = DIALECTS[engineFor(url).dialect];
  checkTableName(dialect, table);
  const decided = deciding(await readModel(modelPath), flags);
  const model = parametersOf(decided);
  const source = sourceOf(dialect, from);

  await withDatabase(
    url,
    async ({ query }) => {
      const columns = await describe(query, dialect, source);
      checkNeeded(dialect, columns, model.columns);
      checkDistinct(dialect, columns, ["predicted", ...probaNames(model.classes)]);
      const scores = predictionQuery(model, dialect, from, columns);
      // One statement, which each engine refuses if the name is taken, and completes or else undoes.
      // Spark's older default is a text table, which a line break in a cell would tear.
      await query(`CREATE TABLE ${table} ${dialect.name === "spark" ? "USING parquet " : ""}AS ${scores}`);
      const unseen = unseenIn(model, dialect, table, columns, ["predicted"]);
      const counts = ["*", ...unseen.cells].map((cell, j) => `count(${cell}) AS n${j}`);
      const [row] = await query(`SELECT ${counts.join(", ")} FROM (${unseen.from}) AS unseen`);
      const [rows, ...others] = counts.map((_, j) => Number(row[`n${j}`]));
      warn(await driftWarnings(decided.fitted, model, { query, dialect, source: table, columns, rows }));
      warn(await unseen.warnings(query, others));
      notify(`Wrote ${counted(rows, "row")} to the new table ${table}.`);
    },
    { write: true },
  );
}

function checkNeeded({ foldName }: Dialect, columns: readonly SqlColumn[], needed: readonly InputColumn[]): void {
  const names = columns.map(({ name }) => name);
  const present = new Set(names.map(foldName));
  const lacking = [...new Set(needed.map(givenName))].filter((name) => !present.has(foldName(name)));
  if (lacking.length > 0) {
    const problem = `The data lacks ${counted(lacking.length, "column")} that the model needs: ${showSome(lacking)}`;
    fail("INVALID_DATA", `${problem}. It has ${showSome(names)}.`);
  }
}

/** DuckDB would rename the second of two such columns, and leave old predictions under the name of the new. */
function checkDistinct({ foldName }: Dialect, columns: readonly SqlColumn[], added: readonly string[]): void {
  const seen = new Set(added.map(foldName));
  for (const { name } of columns) {
    if (seen.has(foldName(name))) {
      fail("INVALID_DATA", `The new table would have two columns named ${show(name)}. Give a query that renames one.`);
    }
    seen.add(foldName(name));
  }
}
