// The engines that SQL is written for. Nothing outside dialects/ knows how they differ.

import { oneOf, type Rule } from "../../../options.js";
import type { Dialect, DialectName } from "./dialect.js";
import { duckdb } from "./duckdb.js";
import { postgres } from "./postgres.js";
import { spark } from "./spark.js";

export type { Dialect, DialectName };

/** @internal */
export const DIALECTS: Readonly<Record<DialectName, Dialect>> = { duckdb, postgres, spark };

/** @internal */
export const dialectRule: Rule = /* @__PURE__ */ oneOf("duckdb", "postgres", "spark");
