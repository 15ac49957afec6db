import { once } from "node:events";
import type { Client, QueryResult } from "pg";
import { type Connection, ConnectionLost } from "../connection.js";
import { type Plan, planFor } from "./postgres-settings.js";

type Driver = typeof import("pg");

/** What the driver's own connection has, and its types leave out. */
interface Wire extends NodeJS.EventEmitter {
  readonly stream: { destroy(error?: Error): void };
  connect(portOrPath: number | string, host?: string): void;
  requestSsl(): void;
  cancel(processID: number, secretKey: number): void;
}

type Session = Client & { connection: Wire; processID: number; secretKey: number; sslNegotiation: string };

/** The states of a session that the server has ended: a failed connection, or an operator's or a timer's doing. */
const ENDED = /^(?:08|57P)/;
const NO_PASSWORD = /client password must be/;
/** The server has no TLS, or its rules admit this client only with TLS or only without. */
const OTHER_WAY = /does not support SSL|pg_hba\.conf/;
/** Below 1, the server rounds doubles to 15 digits or fewer. Before version 12, it takes 3 to get them all. */
const EXACT_DOUBLES = "3";

export async function connect(url: string): Promise<Connection> {
  const plan = planFor(url);
  const driver = (await import("pg")).default as Driver;
  const client = await open(driver, plan);
  async function query(sql: string, values?: readonly string[]) {
    try {
      const results: QueryResult | QueryResult[] = await client.query(sql, values && [...values]);
      return ([results].flat().at(-1) as QueryResult).rows;
    } catch (error) {
      if (error instanceof driver.DatabaseError && !ENDED.test(error.code ?? "")) throw error;
      throw new ConnectionLost((error as Error).message);
    }
  }
  const { PGTZ, PGDATESTYLE, PGGEQO } = process.env;
  const settings = { extra_float_digits: EXACT_DOUBLES, timezone: PGTZ, datestyle: PGDATESTYLE, geqo: PGGEQO };
  try {
    for (const [name, value] of Object.entries(settings))
      if (value) await query("SELECT set_config($1, $2, false)", [name, value]);
  } catch (error) {
    await client.end();
    throw error;
  }
  return { query: (sql) => query(sql), cancel: () => cancel(driver, client), close: () => client.end() };
}

async function open(driver: Driver, plan: Plan): Promise<Session> {
  const [ssl, ...others] = plan.attempts;
  // As in libpq, a Unix socket has no TLS.
  const isLocal = new driver.Client({ ...plan.config, ssl }).host.startsWith("/");
  const client = new driver.Client({ ...plan.config, ssl: !isLocal && ssl }) as Session;
  // The query that is running, or else the next one, rejects with the same error.
  client.on("error", () => {});
  if (plan.bindsChannel) requireBinding(client.connection);
  try {
    await client.connect();
    return client;
  } catch (error) {
    await client.end();
    const { message } = error as Error;
    if (others.length > 0 && OTHER_WAY.test(message)) return open(driver, { ...plan, attempts: others });
    throw NO_PASSWORD.test(message) ? new Error("it needs a password. Set PGPASSWORD") : error;
  }
}

/** The driver binds the channel if it can. This ends any other way of signing in, before a password is sent. */
function requireBinding(wire: Wire): void {
  const refuse = (): void => {
    wire.emit("error", new Error("channel_binding is required, but the server did not sign us in with it"));
    wire.stream.destroy();
  };
  let isProven = false;
  wire.prependListener("authenticationCleartextPassword", refuse);
  wire.prependListener("authenticationMD5Password", refuse);
  wire.prependListener("authenticationSASL", ({ mechanisms }) => mechanisms.includes("SCRAM-SHA-256-PLUS") || refuse());
  wire.prependListener("authenticationSASLFinal", () => {
    isProven = true;
  });
  wire.prependOnceListener("readyForQuery", () => isProven || refuse());
}

/** The protocol's own request, which takes no session, and so passes any limit on connections. It has the session's TLS. */
async function cancel(
  driver: Driver,
  { host, port, ssl, sslNegotiation, processID, secretKey }: Session,
): Promise<void> {
  const wire = new driver.Connection({ ssl, sslNegotiation } as never) as unknown as Wire;
  if (ssl && sslNegotiation !== "direct") wire.once("connect", () => wire.requestSsl());
  wire.once(ssl ? "sslconnect" : "connect", () => wire.cancel(processID, secretKey));
  wire.on("error", () => wire.stream.destroy());
  if (host.startsWith("/")) wire.connect(`${host}/.s.PGSQL.${port}`);
  else wire.connect(port, host);
  await once(wire, "end");
}
