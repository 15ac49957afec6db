// Which engine a URL names. No message here quotes the URL, which may hold a password.

import { fail } from "../../errors.js";
import type { DialectName } from "../../targets/sql/dialects/dialects.js";
import type { Connect } from "./connection.js";
import { connect as duckdb } from "./drivers/duckdb.js";
import { connect as postgres } from "./drivers/postgres.js";
import { connect as spark } from "./drivers/spark.js";

export interface Engine {
  readonly dialect: DialectName;
  readonly name: string;
  readonly scheme: RegExp;
  /** The package that `connect` loads. */
  readonly driver: string;
  readonly connect: Connect;
}

const ENGINES: readonly Engine[] = [
  { dialect: "duckdb", name: "DuckDB", scheme: /^duckdb:/i, driver: "@duckdb/node-api", connect: duckdb },
  { dialect: "postgres", name: "PostgreSQL", scheme: /^postgres(?:ql)?:\/\//i, driver: "pg", connect: postgres },
  { dialect: "spark", name: "Spark", scheme: /^spark:\/\//i, driver: "hive-driver", connect: spark },
];

/** A driver would take part of such a password for the host or the database, and might send it there or quote it. */
const UNESCAPED = /^\w+:\/\/[^/?#]*[/?#].*@|#/s;

export function engineFor(url: string): Engine {
  const engine =
    ENGINES.find(({ scheme }) => scheme.test(url)) ??
    fail("INVALID_OPTION", "--database takes duckdb:, duckdb:FILE, postgres://USER@HOST/NAME or spark://HOST:PORT.");
  // It would name a file at the root.
  if (/^duckdb:\/\/(?!\/)/i.test(url)) fail("INVALID_OPTION", "--database takes duckdb: or duckdb:FILE, with no //.");
  if (engine.dialect !== "duckdb" && UNESCAPED.test(url)) {
    fail("INVALID_OPTION", "--database: in a name or a password, write / as %2F, ? as %3F, # as %23 and @ as %40.");
  }
  return engine;
}
