import { existsSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import type { Access, Connection } from "../connection.js";

/** The file in `duckdb:FILE`, or nothing for a database in memory or on a server. */
export function fileOf(url: string): string | undefined {
  const [, path] = /^duckdb:(.+)/is.exec(url) ?? [];
  // An absolute path cannot be taken for the prefix of one of DuckDB's extensions.
  return path === undefined || path === ":memory:" ? undefined : resolve(path);
}

export async function connect(url: string, { write }: Access): Promise<Connection> {
  const { DuckDBInstance } = await import("@duckdb/node-api");
  const file = fileOf(url);
  const isNew = file !== undefined && !existsSync(file);
  if (isNew && !write) throw new Error(`there is no file ${file}`);
  const settings = file && !write ? { access_mode: "READ_ONLY" } : undefined;
  const instance = await DuckDBInstance.create(file, settings).catch((error) => {
    if (!/in-memory database in read-only/.test(error.message)) throw error;
    throw new Error(`${file} holds data, and is no database. Pass --database duckdb: and read the file in a query`);
  });
  const connection = await instance.connect();
  const query = async (sql: string) => (await connection.runAndReadAll(sql)).getRowObjectsJS();
  const finds = async (rows: string) => (await query(`SELECT 1 FROM ${rows} LIMIT 1`)).length > 0;

  async function close(): Promise<void> {
    const isUnused = isNew && !(await finds("duckdb_tables() WHERE NOT temporary"));
    connection.closeSync();
    instance.closeSync();
    if (isUnused) rmSync(file, { force: true });
  }

  // DuckDB opens a CSV or Parquet file as a view in memory, where a new table would vanish.
  if (write && (await finds("duckdb_databases() WHERE database_name = current_database() AND path IS NULL"))) {
    await close();
    throw new Error("a new table needs a database file to keep it. Pass --database duckdb:FILE.duckdb");
  }
  return { query, cancel: async () => connection.interrupt(), close };
}
