// Servers on loopback that last for one test.

import { once } from "node:events";
import { connect, createServer } from "node:net";
import { onTestFinished } from "vitest";

/** Gives its port. */
export async function serve(onConnection) {
  const server = createServer(onConnection).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  return server.address().port;
}

/** How a client asks PostgreSQL for TLS. */
const TLS_REQUEST = Buffer.from("0000000804d2162f", "hex");

/** Stands between a client and a test's database, and declines TLS. `sent(text)` resolves once a client sends that text. */
export async function relay(url) {
  const address = new URL(url);
  const server = { host: address.hostname, port: address.port };
  const sockets = [];
  const watched = new Map();
  address.hostname = "127.0.0.1";
  address.port = await serve((client) => {
    const upstream = connect(server);
    upstream.pipe(client).on("end", () => upstream.end());
    client.on("data", (bytes) => {
      if (bytes.equals(TLS_REQUEST)) client.write("N");
      else upstream.write(bytes);
      for (const [text, resolve] of watched) if (bytes.includes(text)) resolve();
    });
    for (const socket of [client, upstream]) sockets.push(socket.on("error", () => {}));
  });
  function cut() {
    for (const socket of sockets) socket.destroy();
  }
  onTestFinished(cut);
  return { url: address.href, cut, sent: (text) => new Promise((resolve) => watched.set(text, resolve)) };
}
