// TLS, asked for with libpq's settings. Each engine's driver gets the same options.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { ConnectionOptions, SecureVersion } from "node:tls";
import { fail, show } from "../../../errors.js";
import { refusal } from "../../refusal.js";

/** By libpq's names. */
export type Settings = ReadonlyMap<string, string>;

const SSL_MODES = ["disable", "allow", "prefer", "require", "verify-ca", "verify-full"];
const VERSIONS = ["TLSv1", "TLSv1.1", "TLSv1.2", "TLSv1.3"];

/** The values that each setting may have, or none if it may have any. */
export const TLS_SETTINGS: Readonly<Record<string, readonly string[] | undefined>> = {
  sslmode: SSL_MODES,
  sslrootcert: undefined,
  sslcrl: undefined,
  sslcert: undefined,
  sslkey: undefined,
  sslpassword: undefined,
  ssl_min_protocol_version: VERSIONS,
  ssl_max_protocol_version: VERSIONS,
};

/** Refuses a setting that we would not honour. `where` is how the user wrote its name. */
export function checkSetting(known: typeof TLS_SETTINGS, name: string, value: string, where = name): void {
  if (!Object.hasOwn(known, name) || known[name]?.length === 0) {
    fail("INVALID_OPTION", `--database does not support the setting ${show(where)}. Remove it.`);
  }
  if (known[name]?.includes(value) ?? true) return;
  fail("INVALID_OPTION", `--database supports ${where} only as ${known[name]?.join(", ")}, and not as ${show(value)}.`);
}

const DEFAULT_FILES = {
  sslrootcert: "root.crt",
  sslcrl: "root.crl",
  sslcert: "postgresql.crt",
  sslkey: "postgresql.key",
};

/**
 * A root certificate has the server's chain checked in every mode. Without one, a mode that verifies takes Node's public
 * authorities, and then checks the name too, since anyone can have a certificate from those. `folder` may have the
 * files that no setting names.
 */
export function tlsOptions(settings: Settings, folder?: string): ConnectionOptions {
  const [ca, crl, cert, key] = Object.entries(DEFAULT_FILES).map(([name, file]) => {
    const path = settings.get(name) ?? (folder && existsSync(join(folder, file)) ? join(folder, file) : undefined);
    if (path === undefined || (name === "sslrootcert" && path === "system")) return undefined;
    try {
      return readFileSync(path);
    } catch (error) {
      return refusal("read", path)(error as NodeJS.ErrnoException);
    }
  });
  const mode = settings.get("sslmode");
  const verifies = mode?.startsWith("verify") || settings.has("sslrootcert") || ca !== undefined;
  if (crl && !verifies)
    fail("INVALID_OPTION", "sslcrl needs a certificate to check. Add sslrootcert, or sslmode=verify-full.");
  return {
    ca,
    crl,
    cert,
    key,
    passphrase: settings.get("sslpassword"),
    minVersion: settings.get("ssl_min_protocol_version") as SecureVersion | undefined,
    maxVersion: settings.get("ssl_max_protocol_version") as SecureVersion | undefined,
    rejectUnauthorized: verifies,
    ...(ca && mode !== "verify-full" && { checkServerIdentity: () => undefined }),
  };
}
