import type { QueryResult } from "pg";
import { CONNECT_TIMEOUT, type Connection, ConnectionLost } from "../connection.js";

/** The states of a session that the server has ended: a failed connection, or an operator's or a timer's doing. */
const ENDED = /^(?:08|57P)/;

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
    await client.connect();
    return client;
  }

  const client = await open();
  async function query(sql: string) {
    try {
      const results: QueryResult | QueryResult[] = await client.query(sql);
      return ([results].flat().at(-1) as QueryResult).rows;
    } catch (error) {
      if (error instanceof DatabaseError && !ENDED.test(error.code ?? "")) throw error;
      throw new ConnectionLost((error as Error).message);
    }
  }
  // Below 1, the server rounds doubles to 15 digits or fewer. Before version 12, it takes 3 to get them all.
  const [{ pid }] = await query("SELECT pg_backend_pid() AS pid, set_config('extra_float_digits', '3', false)");
  return {
    query,
    async cancel() {
      const other = await open();
      await other.query("SELECT pg_cancel_backend($1)", [pid]).finally(() => other.end());
    },
    close: () => client.end(),
  };
}
