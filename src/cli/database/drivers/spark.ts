// Spark's Thrift server, which speaks HiveServer2's protocol.

import { setTimeout } from "node:timers/promises";
import type { HiveClient } from "hive-driver";
import { CONNECT_TIMEOUT, type Connection, ConnectionLost, type Row } from "../connection.js";
import { rowsOf } from "./spark-rows.js";

type Session = Awaited<ReturnType<HiveClient["openSession"]>>;
type Operation = Awaited<ReturnType<Session["executeStatement"]>>;

const DEFAULT_PORT = 10_000;
const ROWS_PER_FETCH = 10_000;
/** In milliseconds, for a server that answers a poll at once. */
const PAUSE = 5;
const SETTINGS = {
  // The server holds a poll until the query ends or this passes, and a request to cancel waits behind it.
  "set:hiveconf:hive.server2.long.polling.timeout": "250ms",
  // Spark would replace ${...} even inside a quoted name.
  "set:hiveconf:spark.sql.variable.substitute": "false",
};

export async function connect(url: string): Promise<Connection> {
  const { HiveClient, auth, connections, thrift } = (await import("hive-driver")).default;
  const { TProtocolVersion, TOperationState: State } = thrift.TCLIService_types;
  const { hostname, port, username, password, pathname } = new URL(url);
  const client = new HiveClient(thrift.TCLIService, thrift.TCLIService_types);

  // The driver never settles a call whose connection has gone.
  const lost = new Promise<never>((_, reject) => {
    client.on("error", (error) => reject(new ConnectionLost(error.message)));
    client.on("close", () => reject(new ConnectionLost("the server closed it")));
  });
  lost.catch(() => {});
  const answer = <T>(call: Promise<T>): Promise<T> => Promise.race([call, lost]);

  await client.connect(
    { host: hostname.replace(/^\[|\]$/g, ""), port: Number(port || DEFAULT_PORT) },
    new connections.TcpConnection(),
    new auth.PlainTcpAuthentication({
      username: decodeURIComponent(username),
      password: password ? decodeURIComponent(password) : undefined,
    }),
  );
  const database = decodeURIComponent(pathname.slice(1));
  const session = await answer(
    client.openSession({
      client_protocol: TProtocolVersion.HIVE_CLI_SERVICE_PROTOCOL_V10,
      configuration: { ...SETTINGS, ...(database && { "use:database": database }) } as never,
    }),
  );

  async function finish(operation: Operation): Promise<void> {
    for (;;) {
      const { operationState: state, errorMessage } = await answer(operation.status(false));
      if (state === State.FINISHED_STATE) return;
      if (![State.INITIALIZED_STATE, State.PENDING_STATE, State.RUNNING_STATE].includes(state)) {
        throw new Error(errorMessage ?? "the server stopped the query");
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
  void CONNECT_TIMEOUT;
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
    close: () =>
      answer(session.close())
        .then(() => {})
        .finally(() => client.close()),
  };
}
