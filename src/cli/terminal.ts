// Results go to standard output. Progress, notices and errors go to standard error.

import { styleText } from "node:util";
import type { Progress } from "../io/options.js";
import type { Message } from "../messages.js";
import { plain, plainJson } from "../report/escape.js";
import type { Styles } from "../report/text/layout.js";
import { withFlags } from "./remedies.js";

const BAR_WIDTH = 30;
/** In milliseconds. Work that ends sooner shows no bar. */
const REDRAW_AFTER = 200;

let drawn = false;
let lastDrawn = performance.now();

function clearProgress(): void {
  if (drawn) process.stderr.write("\r\x1b[K");
  drawn = false;
}

export function showProgress({ bytes, total, pass }: Progress & { pass: number }): void {
  if (!process.stderr.isTTY || process.env.TERM === "dumb" || performance.now() - lastDrawn < REDRAW_AFTER) return;
  const share = total ? Math.min(1, bytes / total) : undefined;
  const bar =
    share === undefined
      ? `${Math.round(bytes / 1e6)} MB`
      : `${"█".repeat(share * BAR_WIDTH).padEnd(BAR_WIDTH, "░")} ${Math.floor(100 * share)}%`;
  process.stderr.write(`\r\x1b[K${pass === 1 ? "Reading" : `Pass ${pass}`} ${bar}`);
  drawn = true;
  lastDrawn = performance.now();
}

export function notify(message: string): void {
  clearProgress();
  process.stderr.write(`${plain(message)}\n`);
}

export function warn(warnings: readonly Message[]): void {
  clearProgress();
  for (const warning of warnings) notify(`warning: ${withFlags(warning)}`);
}

/** Resolves once the reader has taken the text, so that a slow one holds the work back. */
export function print(text: string): Promise<void> {
  if (process.stdout.isTTY) clearProgress();
  return new Promise((resolve) => process.stdout.write(text, () => resolve()));
}

export function printJson(value: unknown): Promise<void> {
  return print(`${plainJson(value)}\n`);
}

export function styles(): Styles {
  const coloured = process.stdout.isTTY && !process.env.NO_COLOR && process.stdout.hasColors();
  const style = (format: "bold" | "dim") => (text: string) => (coloured ? styleText(format, text) : text);
  return { bold: style("bold"), dim: style("dim") };
}
