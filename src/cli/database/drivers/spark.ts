// Spark's Thrift server, which speaks HiveServer2's protocol.

import { setTimeout } from "node:timers/promises";
import type { Connection, Row } from "../connection.js";
import { rowsOf } from "./spark-rows.js";
import { openSession, type Session } from "./spark-session.js";

type Operation = Awaited<ReturnType<Session["executeStatement"]>>;

const ROWS_PER_FETCH = 10_000;
/** In milliseconds, for a server that answers a poll at once. */
const PAUSE = 5;
/** In milliseconds, before asking again why a query failed. */
const SETTLING = 250;

export async function connect(url: string): Promise<Connection> {
  const driver = (await import("hive-driver")).default;
  const State = driver.thrift.TCLIService_types.TOperationState;
  const { session, answer, disconnect } = await openSession(driver, url);

  async function finish(operation: Operation): Promise<void> {
    for (;;) {
      const { operationState: state, errorMessage } = await answer(operation.status(false));
      if (state === State.FINISHED_STATE) return;
      if (![State.INITIALIZED_STATE, State.PENDING_STATE, State.RUNNING_STATE].includes(state)) {
        // Spark marks a query as failed a moment before it records why.
        const reason =
          errorMessage ?? (await setTimeout(SETTLING).then(() => answer(operation.status(false)))).errorMessage;
        throw new Error(reason ?? "the server stopped the query");
      }
      await setTimeout(PAUSE);
    }
  }

  async function fetchAll(operation: Operation): Promise<Row[]> {
    operation.setMaxRows(ROWS_PER_FETCH);
    // The server may send fewer rows than were asked for, so only an empty page ends a result.
    do await answer(operation.fetch());
    while (operation.hasMoreRows());
    const names = operation.getSchema()?.columns.map(({ columnName }) => columnName) ?? [];
    return operation.getData().flatMap((page) => rowsOf(page, names));
  }

  let running: Operation | undefined;
  return {
    async query(sql) {
      const operation = await answer(session.executeStatement(sql, { runAsync: true }));
      running = operation;
      try {
        await finish(operation);
        return await fetchAll(operation);
      } finally {
        running = undefined;
        await answer(operation.close()).catch(() => {});
      }
    },
    async cancel() {
      if (running) await answer(running.cancel());
    },
    async close() {
      await answer(session.close()).finally(disconnect);
    },
  };
}
