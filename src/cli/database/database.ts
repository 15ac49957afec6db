// The database that --database names.

import { setTimeout } from "node:timers/promises";
import { fail } from "../../errors.js";
import type { DialectName } from "../../targets/sql/dialects/dialects.js";
import { interruptible } from "../signals.js";
import type { Access, Row } from "./connection.js";
import { engineFor } from "./engines.js";
import { failQuery, failToConnect } from "./failures.js";

/** In milliseconds. A request to cancel is lost if it gets there before its query has started. */
const CANCEL_AGAIN_AFTER = 250;

export interface Database {
  readonly dialect: DialectName;
  /** Queries run one at a time, in the order of the calls. */
  readonly query: (sql: string) => Promise<Row[]>;
}

interface Session extends Database {
  /** Cancels the query that is running and any that wait, then disconnects. Never rejects. */
  readonly close: () => Promise<void>;
}

export async function openDatabase(url: string, access: Access = {}): Promise<Session> {
  const engine = engineFor(url);
  const connection = await engine.connect(url, access).catch((error) => failToConnect(engine, error));
  let last: Promise<unknown> = Promise.resolve();
  let closing: Promise<void> | undefined;

  function query(sql: string): Promise<Row[]> {
    const rows = last.then(() =>
      closing
        ? fail("DATABASE_FAILED", "The query was cancelled.")
        : connection.query(sql).catch((error) => failQuery(engine, error)),
    );
    last = rows.catch(() => {});
    return rows;
  }

  async function cancelAndClose(): Promise<void> {
    const idle = last.then(() => true);
    for (let wait = 0; !(await Promise.race([idle, setTimeout(wait, false)])); wait = CANCEL_AGAIN_AFTER) {
      await connection.cancel().catch(() => {});
    }
    await connection.close().catch(() => {});
  }

  return { dialect: engine.dialect, query, close: () => (closing ??= cancelAndClose()) };
}

/** Connects for as long as `work` takes. Ctrl-C cancels the query in the engine before it ends the process. */
export async function withDatabase<T>(
  url: string,
  work: (database: Database) => Promise<T>,
  access: Access = {},
): Promise<T> {
  const { close, ...database } = await openDatabase(url, access);
  const unanswered = "warning: The database did not answer in time. The query may still be running there.";
  return interruptible(() => work(database).finally(close), close, unanswered);
}
