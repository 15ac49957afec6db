import { existsSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import type { Access, Connection } from "../connection.js";

/** The file in `duckdb:FILE`, or nothing for a database in memory. */
export function fileOf(url: string): string | undefined {
  const path = url.replace(/^duckdb:/i, "");
  return path === "" || path === ":memory:" ? undefined : path;
}

export async function connect(url: string, { write }: Access): Promise<Connection> {
  const { DuckDBInstance } = await import("@duckdb/node-api");
  // An absolute path cannot be taken for the prefix of one of DuckDB's extensions.
  const file = fileOf(url) && resolve(fileOf(url) as string);
  const isNew = file !== undefined && !existsSync(file);
  if (isNew && !write) throw new Error("there is no such file");
  const instance = await DuckDBInstance.create(file, file && !write ? { access_mode: "READ_ONLY" } : {});
  const connection = await instance.connect();
  const query = async (sql: string) => (await connection.runAndReadAll(sql)).getRowObjectsJS();
  return {
    query,
    cancel: async () => connection.interrupt(),
    async close() {
      const isUnused = isNew && (await query("SELECT 1 FROM duckdb_tables() WHERE NOT temporary")).length === 0;
      connection.closeSync();
      instance.closeSync();
      if (isUnused) rmSync(file, { force: true });
    },
  };
}
