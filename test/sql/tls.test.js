// The test server's certificate is for 127.0.0.1, from an authority of its own.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { dirname, join } from "node:path";
import { createServer } from "node:tls";
import { afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { withDatabase } from "../../src/cli/database/database.js";
import { engines } from "../support/engines.js";
import { relay, serve } from "../support/relay.js";

const [postgres, spark] = ["postgres", "spark"].map((name) => engines.find(({ dialect }) => dialect === name));
const failure = (promise) => promise.then(expect.unreachable, (error) => error);
const ask = (url, sql) => withDatabase(url, ({ query }) => query(sql));
const isEncrypted = async (url) => (await ask(url, "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"))[0].ssl;

afterEach(() => vi.unstubAllEnvs());

/** Settings in capitals are variables, and the others go in the URL. */
function withSettings(url, settings, folder = "") {
  const address = new URL(url);
  for (const [name, given] of new URLSearchParams(settings)) {
    const value = given.endsWith(".crt") ? join(folder, given) : given;
    if (name === "hostname") address.hostname = value;
    else if (name.startsWith("PG")) vi.stubEnv(name, value);
    else address.searchParams.set(name, value);
  }
  return address.href;
}

test.each([
  ["postgres", "PGSSLMODE=requier", "PGSSLMODE only as"],
  ["postgres", "sslmode=no-verify", "sslmode only as"],
  ["postgres", "PGSERVICE=prod", '"PGSERVICE"'],
  ["postgres", "target_session_attrs=read-write", "target_session_attrs only as any"],
  ["postgres", "PGGSSENCMODE=require", "PGGSSENCMODE"],
  ["postgres", "require_auth=scram-sha-256", '"require_auth"'],
  ["postgres", "sslmod=require", '"sslmod"'],
  ["postgres", "PGREQUIRESSL=1&sslmode=prefer", "may connect without TLS"],
  ["spark", "sslmode=prefer", "sslmode only as"],
])("%s refuses %s by name, before it connects", async (scheme, settings, words) => {
  const connections = vi.fn((socket) => socket.destroy());
  const { code, message } = await failure(
    ask(withSettings(`${scheme}://me:hunter2@127.0.0.1:${await serve(connections)}`, settings)),
  );
  expect([code, connections.mock.calls]).toEqual(["INVALID_OPTION", []]);
  expect(message).toContain(words);
});

describe.runIf(postgres)("on a server with a private authority", () => {
  let folder;
  beforeAll(async () => {
    folder = dirname((await postgres.query("SHOW ssl_cert_file"))[0].ssl_cert_file);
  });

  test.each([
    ["", true],
    ["sslmode=prefer", true],
    ["sslmode=require", true],
    ["PGREQUIRESSL=1", true],
    ["channel_binding=require", true],
    ["sslmode=require&sslnegotiation=direct", true],
    ["PGSSLMODE=verify-full&PGSSLROOTCERT=root.crt", true],
    ["sslmode=verify-ca&sslrootcert=root.crt&hostname=localhost", true],
    ["sslmode=allow", false],
    ["PGSSLMODE=require&sslmode=disable", false],
  ])("PostgreSQL with '%s' encrypts: %s", async (settings, encrypts) => {
    expect(await isEncrypted(withSettings(postgres.url, settings, folder))).toBe(encrypts);
  });

  test.each([
    ["sslmode=verify-full", /certificate/],
    ["ssl=true", /certificate/],
    ["sslmode=require&PGSSLROOTCERT=other.crt", /certificate/],
    ["sslmode=verify-ca&sslrootcert=other.crt", /certificate/],
    ["sslmode=verify-full&sslrootcert=root.crt&hostname=localhost", /localhost/],
    ["sslmode=verify-full&sslrootcert=absent.crt", /absent\.crt/],
    ["sslmode=disable&channel_binding=require", /channel_binding is required/],
  ])("PostgreSQL with '%s' does not connect", async (settings, reason) => {
    expect((await failure(isEncrypted(withSettings(postgres.url, settings, folder)))).message).toMatch(reason);
  });

  test("where PostgreSQL has no TLS, only the modes that allow it go on", async () => {
    const { url } = await relay(postgres.url);
    expect(await isEncrypted(url)).toBe(false);
    for (const settings of ["sslmode=require", "channel_binding=require", "PGREQUIRESSL=1"]) {
      expect((await failure(isEncrypted(withSettings(url, settings)))).message).toMatch(
        /does not support SSL|channel_binding/,
      );
    }
  });

  test.runIf(spark)("Spark is reached through TLS, and its certificate is checked", async () => {
    const [cert, key] = ["server.crt", "server.key"].map((name) => readFileSync(join(folder, name)));
    const { hostname: host, port } = new URL(spark.url);
    const front = createServer({ cert, key }, (client) => {
      const upstream = connect({ host, port });
      for (const socket of [client, upstream]) socket.on("error", () => {});
      client.pipe(upstream).pipe(client);
    }).listen(0, "127.0.0.1");
    await once(front, "listening");
    onTestFinished(() => void front.close());
    const one = (settings) =>
      ask(withSettings(`spark://127.0.0.1:${front.address().port}`, settings, folder), "SELECT 1 AS one");
    for (const settings of ["sslmode=require", "sslmode=verify-full&sslrootcert=root.crt"])
      expect(await one(settings)).toEqual([{ one: 1 }]);
    for (const settings of [
      "sslmode=verify-full",
      "sslmode=verify-ca&sslrootcert=other.crt",
      "sslmode=verify-full&sslrootcert=root.crt&hostname=localhost",
    ]) {
      expect((await failure(one(settings))).message).toMatch(/certificate|altnames/);
    }
  });
});
