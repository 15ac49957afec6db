import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { LOOPBACK } from "./server.mjs";

/** Writes `root.crt`, a private authority, to a folder, and `server.crt` and `server.key`, which it issued for loopback. `other.crt` issued nothing. */
export function writeCertificates(prefix, options) {
  const request = (name, ...more) => {
    const key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-noenc", "-keyout", `${name}.key`];
    const args = ["req", "-x509", ...key, "-out", `${name}.crt`, "-subj", `/CN=${name}`, "-days", "2", ...more];
    execFileSync(join(prefix, "bin/openssl"), args, { ...options, stdio: "pipe" });
  };
  request("root");
  request("other");
  const extensions = [`subjectAltName=IP:${LOOPBACK}`, "basicConstraints=CA:FALSE"].flatMap((each) => [
    "-addext",
    each,
  ]);
  request("server", "-CA", "root.crt", "-CAkey", "root.key", ...extensions);
}
