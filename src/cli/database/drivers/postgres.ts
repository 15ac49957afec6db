import { randomUUID } from "node:crypto";
import type { QueryResult } from "pg";
import { CONNECT_TIMEOUT, type Connection, ConnectionLost } from "../connection.js";

/** The states of a session that the server has ended: a failed connection, or an operator's or a timer's doing. */
const ENDED = /^(?:08|57P)/;
const NO_PASSWORD = /client password must be/;
/** Below 1, the server rounds doubles to 15 digits or fewer. Before version 12, it takes 3 to get them all. */
const SETTINGS = "SET extra_float_digits = 3";
const CANCEL = "SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE starts_with(query, $1)";

export async function connect(url: string): Promise<Connection> {
  const { Client, DatabaseError } = (await import("pg")).default;
  async function open() {
    const client = new Client({
      connectionString: url,
      fallback_application_name: "bayesfold",
      connectionTimeoutMillis: CONNECT_TIMEOUT,
      keepAlive: true,
      keepAliveInitialDelayMillis: CONNECT_TIMEOUT,
    });
    // The query that is running, or else the next one, rejects with the same error.
    client.on("error", () => {});
    await client.connect().catch(async (error) => {
      await client.end();
      throw NO_PASSWORD.test(error.message) ? new Error("it needs a password. Set PGPASSWORD") : error;
    });
    return client;
  }

  const client = await open();
  // Finds our query. Behind a pool of connections, a process number might by then be running someone else's.
  const tag = `/* bayesfold ${randomUUID()} */ `;
  async function query(sql: string) {
    try {
      const results: QueryResult | QueryResult[] = await client.query(tag + sql);
      return ([results].flat().at(-1) as QueryResult).rows;
    } catch (error) {
      if (error instanceof DatabaseError && !ENDED.test(error.code ?? "")) throw error;
      throw new ConnectionLost((error as Error).message);
    }
  }
  await query(SETTINGS).catch((error) => client.end().then(() => Promise.reject(error)));
  return {
    query,
    async cancel() {
      const other = await open();
      await other.query(CANCEL, [tag]).finally(() => other.end());
    },
    close: () => client.end(),
  };
}
