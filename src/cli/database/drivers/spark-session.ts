// A session on Spark's Thrift server, whose calls all settle. The driver's own never do once the connection has gone.

import { isIP, type Socket } from "node:net";
import type { HiveClient } from "hive-driver";
import { fail } from "../../../errors.js";
import { CONNECT_TIMEOUT, ConnectionLost } from "../connection.js";
import { checkSetting, TLS_SETTINGS, tlsOptions } from "./tls.js";

type Driver = typeof import("hive-driver");
export type Session = Awaited<ReturnType<HiveClient["openSession"]>>;

export interface Link {
  readonly session: Session;
  /** A call's result, or {@link ConnectionLost}. */
  answer<T>(call: Promise<T>): Promise<T>;
  disconnect(): void;
}

const DEFAULT_PORT = 10_000;
const SETTINGS = {
  // The server holds a poll until the query ends or this passes, and a request to cancel waits behind it.
  "set:hiveconf:hive.server2.long.polling.timeout": "250ms",
  // Spark would replace ${...} even inside a quoted name.
  "set:hiveconf:spark.sql.variable.substitute": "false",
};

/** A Thrift server has TLS on its port or has none, so no mode can try both. */
const URL_SETTINGS = { ...TLS_SETTINGS, sslmode: ["disable", "require", "verify-ca", "verify-full"] };

function addressOf(url: string) {
  const { hostname, port, username, password, pathname, searchParams } = new URL(url);
  // To pass over an option such as ssl=true would send the password in the clear.
  if (!hostname || pathname.includes(";")) {
    fail(
      "INVALID_OPTION",
      "--database takes spark://USER:PASSWORD@HOST:PORT/DATABASE?sslmode=MODE, with a host and no semicolon.",
    );
  }
  for (const [name, value] of searchParams) checkSetting(URL_SETTINGS, name, value);
  const host = hostname.replace(/^\[|\]$/g, "");
  const isPlain = searchParams.size === 0 || searchParams.get("sslmode") === "disable";
  // The driver's own choice of protocol would clash with a least or greatest version.
  const options = isPlain
    ? undefined
    : {
        ...tlsOptions(new Map(searchParams)),
        ssl: true,
        secureProtocol: undefined,
        servername: isIP(host) ? undefined : host,
      };
  return {
    server: {
      host,
      port: Number(port || DEFAULT_PORT),
      options: options as Parameters<HiveClient["connect"]>[0]["options"],
    },
    user: { username: decodeURIComponent(username), password: decodeURIComponent(password) || undefined },
    database: decodeURIComponent(pathname.slice(1)),
  };
}

export async function openSession({ HiveClient, auth, connections, thrift }: Driver, url: string): Promise<Link> {
  const { server, user, database } = addressOf(url);
  const client = new HiveClient(thrift.TCLIService, thrift.TCLIService_types);
  const waiting = new Set<(error: Error) => void>();
  let loss: ConnectionLost | undefined;
  let socket: Socket | undefined;

  function lose(reason: string): void {
    loss ??= new ConnectionLost(reason);
    for (const reject of waiting) reject(loss);
    socket?.destroy();
  }
  function answer<T>(call: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      waiting.add(reject);
      call.then(resolve, reject).finally(() => waiting.delete(reject));
      if (loss) reject(loss);
    });
  }
  client.on("error", (error) => lose(error.message));

  // Only while it signs in does the driver let us see its socket.
  const plain = new auth.PlainTcpAuthentication(user);
  const authenticate: typeof plain.authenticate = (transport) => {
    const signedIn = plain.authenticate(transport);
    socket = transport.getTransport() as Socket;
    socket.setKeepAlive(true, CONNECT_TIMEOUT).on("close", () => lose("the server closed the connection"));
    return signedIn;
  };

  const timer = setTimeout(() => lose("no Thrift server answered"), CONNECT_TIMEOUT);
  const disconnect = (): void => lose("it was closed");
  try {
    await answer(client.connect(server, new connections.TcpConnection(), { authenticate }));
    // A busy server may be slow to open a session.
    clearTimeout(timer);
    const session = await answer(
      client.openSession({
        client_protocol: thrift.TCLIService_types.TProtocolVersion.HIVE_CLI_SERVICE_PROTOCOL_V10,
        // Typed as a Map, but read as an object.
        configuration: { ...SETTINGS, ...(database && { "use:database": database }) } as never,
      }),
    );
    return { session, answer, disconnect };
  } catch (error) {
    clearTimeout(timer);
    disconnect();
    throw error;
  }
}
