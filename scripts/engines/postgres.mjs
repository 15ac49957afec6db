import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { chownSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeCertificates } from "./certificates.mjs";
import { isRoot } from "./install.mjs";
import { freePort, LOOPBACK } from "./server.mjs";

const NOBODY = 65_534;
const USER = "bayesfold";

/** Gives the URL, which has a new password. The server takes connections with TLS and without. */
export async function startPostgres(server, prefix) {
  const { folder } = server;
  const password = randomBytes(12).toString("hex");
  writeFileSync(join(folder, "password"), password);
  if (isRoot) for (const path of [folder, join(folder, "password")]) chownSync(path, NOBODY, NOBODY);
  const user = isRoot ? { uid: NOBODY, gid: NOBODY } : {};

  const access = ["--username", USER, "--pwfile", "password", "--auth", "scram-sha-256"];
  const text = ["--encoding", "UTF8", "--locale", "C.UTF-8"];
  execFileSync(join(prefix, "bin/initdb"), ["data", "--no-sync", ...access, ...text], { ...user, cwd: folder });

  writeCertificates(prefix, { ...user, cwd: folder });
  const tls = { ssl: "on", ssl_cert_file: join(folder, "server.crt"), ssl_key_file: join(folder, "server.key") };

  const port = await freePort();
  const settings = { listen_addresses: LOOPBACK, port, unix_socket_directories: "", fsync: "off", ...tls };
  const flags = Object.entries(settings).map(([name, value]) => `--${name}=${value}`);
  await server.start(join(prefix, "bin/postgres"), ["-D", "data", ...flags], {
    ...user,
    ready: /ready to accept connections/,
  });
  return `postgres://${USER}:${password}@${LOOPBACK}:${port}/postgres`;
}
