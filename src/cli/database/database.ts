// The database that --database names.

import { fail } from "../../errors.js";
import { type Access, type Connect, ConnectionLost, type Row } from "./connection.js";
import { connect as duckdb } from "./drivers/duckdb.js";
import { connect as postgres } from "./drivers/postgres.js";
import { connect as spark } from "./drivers/spark.js";
import { withoutPassword } from "./passwords.js";

interface Engine {
  readonly dialect: "duckdb" | "postgres" | "spark";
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

export interface Database {
  readonly dialect: Engine["dialect"];
  readonly query: (sql: string) => Promise<Row[]>;
}

export async function openDatabase(url: string, access: Access = {}): Promise<Database & { close(): Promise<void> }> {
  const { dialect, name, connect } =
    ENGINES.find(({ scheme }) => scheme.test(url)) ??
    fail("INVALID_OPTION", "--database takes duckdb:, duckdb:FILE, postgres://USER@HOST/NAME or spark://HOST:PORT.");
  const connection = await connect(url, access).catch((error) =>
    fail("DATABASE_FAILED", `Cannot open ${withoutPassword(url)}: ${error.message}.`),
  );
  let last: Promise<unknown> = Promise.resolve();
  function query(sql: string): Promise<Row[]> {
    const rows = last.then(() => connection.query(sql));
    last = rows.catch(() => {});
    return rows.catch((error) =>
      fail(
        "DATABASE_FAILED",
        `${error instanceof ConnectionLost ? `The connection to ${name} was lost` : `The query failed in ${name}`}: ${error.message.slice(0, 600)}`,
      ),
    );
  }
  return { dialect, query, close: () => last.then(connection.close).catch(() => {}) };
}

/** Connects for as long as `work` takes. */
export async function withDatabase<T>(
  url: string,
  work: (database: Database) => Promise<T>,
  access: Access = {},
): Promise<T> {
  const { close, ...database } = await openDatabase(url, access);
  try {
    return await work(database);
  } finally {
    await close();
  }
}
