// Results go to standard output. Progress, notices and errors go to standard error.

import { styleText } from "node:util";
import type { Progress } from "../io/options.js";
import type { Message } from "../messages.js";
import { inOrder, plain, plainJsonPieces } from "../report/escape.js";
import type { Styles } from "../report/text/layout.js";
import { withFlags } from "./remedies.js";
import { STDOUT, writeTo } from "./streams.js";

const PRINT_AT_ONCE = 2 ** 16;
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
  process.stderr.write(`${inOrder(plain(message))}\n`);
}

export function warn(warnings: readonly Message[]): void {
  clearProgress();
  for (const warning of warnings) notify(`warning: ${withFlags(warning)}`);
}

/** Resolves once the reader has taken the text, to false if it has gone. */
export function print(text: string | Uint8Array): Promise<boolean> {
  if (process.stdout.isTTY) clearProgress();
  return writeTo(STDOUT, "standard output", text);
}

/** In pieces, since the folds of a large leave-one-out are longer than a string can be. */
export async function printJson(record: object): Promise<void> {
  let text = "";
  for (const piece of plainJsonPieces(record)) {
    text += piece;
    if (text.length < PRINT_AT_ONCE) continue;
    if (!(await print(text))) return;
    text = "";
  }
  await print(`${text}\n`);
}

export function styles(): Styles {
  const coloured = process.stdout.isTTY && !process.env.NO_COLOR && process.stdout.hasColors();
  const style = (format: "bold" | "dim") => (text: string) => (coloured ? styleText(format, text) : text);
  return { bold: style("bold"), dim: style("dim") };
}
