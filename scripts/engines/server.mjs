// A server in a temporary folder, which lasts no longer than this process.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";

export const LOOPBACK = "127.0.0.1";

/** In milliseconds. */
const START_TIMEOUT = 300_000;
const STOP_TIMEOUT = 15_000;
const PAUSE = 100;

export async function freePort() {
  const probe = createServer().listen(0, LOOPBACK);
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

export class Server {
  #name;
  #child;

  constructor(name) {
    this.#name = name;
    this.folder = mkdtempSync(join(tmpdir(), `bayesfold-${name}-`));
    process.on("exit", this.#discard);
  }

  /** Resolves once the server's log matches `ready`. */
  async start(command, args, { ready, ...options }) {
    const log = join(this.folder, "server.log");
    const output = openSync(log, "w");
    // In a group of its own, so that one signal reaches all that it starts.
    this.#child = spawn(command, args, {
      ...options,
      cwd: this.folder,
      detached: true,
      stdio: ["ignore", output, output],
    });
    closeSync(output);
    await once(this.#child, "spawn");
    const deadline = Date.now() + START_TIMEOUT;
    while (!ready.test(readFileSync(log, "utf8"))) {
      if (!this.#isRunning || Date.now() > deadline) {
        throw new Error(`${this.#name} did not start. Its log ends:\n${readFileSync(log, "utf8").slice(-3000)}`);
      }
      await setTimeout(PAUSE);
    }
  }

  async stop() {
    if (this.#isRunning) {
      // At SIGTERM, PostgreSQL would wait for its clients to leave.
      this.#child.kill("SIGINT");
      await Promise.race([once(this.#child, "exit"), setTimeout(STOP_TIMEOUT, undefined, { ref: false })]);
    }
    this.#discard();
  }

  get #isRunning() {
    return this.#child?.pid !== undefined && this.#child.exitCode === null && this.#child.signalCode === null;
  }

  #discard = () => {
    process.off("exit", this.#discard);
    try {
      if (this.#child?.pid) process.kill(-this.#child.pid, "SIGKILL");
    } catch (error) {
      if (error.code !== "ESRCH") throw error;
    }
    this.#child = undefined;
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  };
}
