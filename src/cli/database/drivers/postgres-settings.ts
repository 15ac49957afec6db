// A URL's parameters and the PG variables, as libpq reads them. The driver ignores many, so each is honoured or refused here.

import { homedir } from "node:os";
import { join } from "node:path";
import type { ClientConfig } from "pg";
import { fail } from "../../../errors.js";
import { CONNECT_TIMEOUT } from "../connection.js";
import { checkSetting, type Settings, TLS_SETTINGS, tlsOptions } from "./tls.js";

/** The driver reads these by itself, from the URL or from their variables. */
const DRIVER_SETTINGS = [
  "host",
  "port",
  "user",
  "password",
  "options",
  "application_name",
  "fallback_application_name",
];

const NEVER: readonly string[] = [];

/** Of the settings that ask for what the driver cannot do, only the values that ask for nothing are here. */
const SETTINGS: typeof TLS_SETTINGS = {
  ...Object.fromEntries(DRIVER_SETTINGS.map((name) => [name, undefined])),
  ...TLS_SETTINGS,
  ssl: ["true"],
  requiressl: ["0", "1"],
  sslnegotiation: ["postgres", "direct"],
  channel_binding: ["disable", "prefer", "require"],
  connect_timeout: undefined,
  client_encoding: undefined,
  gssencmode: ["disable", "prefer"],
  gssdelegation: ["0"],
  sslcertmode: ["allow"],
  sslcompression: ["0"],
  sslsni: ["1"],
  target_session_attrs: ["any"],
  load_balance_hosts: ["disable"],
  min_protocol_version: ["3.0"],
  hostaddr: NEVER,
  service: NEVER,
  require_auth: NEVER,
  requirepeer: NEVER,
  sslcrldir: NEVER,
};

const variableOf = (name: string): string =>
  name === "connect_timeout" ? "PGCONNECT_TIMEOUT" : `PG${name.replaceAll("_", "").toUpperCase()}`;

/** The URL's win over the variables. */
function settingsOf(parameters: URLSearchParams): Settings {
  const settings = new Map<string, string>();
  for (const [name, value] of parameters) checkSetting(SETTINGS, name, value);
  for (const name of Object.keys(SETTINGS)) {
    const variable = name === "ssl" || parameters.has(name) ? undefined : process.env[variableOf(name)];
    if (variable) checkSetting(SETTINGS, name, variable, variableOf(name));
    const value = parameters.getAll(name).at(-1) || variable;
    if (value) settings.set(name, value);
  }
  const isPublic = settings.has("ssl") || settings.get("sslrootcert") === "system";
  const demands = isPublic || settings.get("requiressl") === "1" || settings.get("sslnegotiation") === "direct";
  const mode = settings.get("sslmode") ?? (isPublic ? "verify-full" : demands ? "require" : "prefer");
  if (demands && ["disable", "allow", "prefer"].includes(mode)) {
    fail(
      "INVALID_OPTION",
      `The sslmode ${mode} may connect without TLS, which another setting demands. Use verify-full.`,
    );
  }
  return settings.set("sslmode", mode);
}

export interface Plan {
  readonly config: ClientConfig;
  /** The values of `ssl` to try in turn, while the server refuses the connection for having or lacking TLS. */
  readonly attempts: readonly ClientConfig["ssl"][];
  /** The server must prove that it is the end of this very TLS connection. */
  readonly bindsChannel: boolean;
}

export function planFor(url: string): Plan {
  const [address, query = ""] = url.split(/\?(.*)/s);
  const parameters = new URLSearchParams(query);
  const settings = settingsOf(parameters);
  const own = new URLSearchParams([...parameters].filter(([name]) => DRIVER_SETTINGS.includes(name)));
  const seconds = Number(settings.get("connect_timeout") ?? CONNECT_TIMEOUT / 1000);
  if (!Number.isInteger(seconds)) fail("INVALID_OPTION", "connect_timeout must be a whole number of seconds.");
  const mode = settings.get("sslmode") as string;
  const tls = mode !== "disable" && tlsOptions(settings, join(homedir(), ".postgresql"));
  const binding = settings.get("channel_binding");
  return {
    config: {
      connectionString: `${address}?${own}`,
      fallback_application_name: "bayesfold",
      connectionTimeoutMillis: 1000 * seconds,
      keepAlive: true,
      keepAliveInitialDelayMillis: CONNECT_TIMEOUT,
      sslnegotiation: settings.get("sslnegotiation") ?? "postgres",
      enableChannelBinding: binding !== "disable",
    } as ClientConfig,
    attempts: { allow: [false, tls], prefer: [tls, false] }[mode] ?? [tls],
    bindsChannel: binding === "require",
  };
}
