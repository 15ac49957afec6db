// The files that --stop-words names: a word on each line.

import { existsSync } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { fail, show } from "../errors.js";
import { isUtf8 } from "../io/bytes.js";
import { checkLimit } from "../limits.js";
import { refusal } from "./refusal.js";
import { warn } from "./terminal.js";

/** In place of a file, so that `tune` can compare a list with no list. */
const NO_STOP_WORDS = "none";

/** Far more than any list of words, and less than a data file that was named by mistake. */
const MOST_BYTES = 2 ** 24;

/** Commas divide a list of files, unless they are in the name of one. */
export function stopWordFiles(text: string): string[] {
  return existsSync(text) ? [text] : text.split(",");
}

export async function readStopWords(path: string): Promise<string[]> {
  if (path === NO_STOP_WORDS) return [];
  const { size } = await stat(path).catch(refusal("read", path));
  checkLimit(size, MOST_BYTES, `bytes in ${path}`, "Give --stop-words a list of words.");
  const bytes = await readFile(path).catch(refusal("read", path));
  // UTF-16 with no byte order mark can pass for UTF-8, but has NUL bytes.
  if (!isUtf8(bytes) || bytes.includes(0)) {
    fail("INVALID_FILE", `${path} is not UTF-8 text. Save it as UTF-8 for --stop-words.`);
  }
  const lines = new TextDecoder()
    .decode(bytes)
    .split(/\r\n?|\n/)
    .map((line) => line.trim().toLowerCase());
  const several = lines.findIndex((line) => /[\p{L}\p{N}]["']?[\s,;]+["']?\p{L}/u.test(line));
  if (several >= 0) {
    const problem = `${path} line ${several + 1}: ${show(lines[several])} is more than one word, so it stops none`;
    warn([`${problem}. --stop-words takes a word on each line.`]);
  }
  // Sorted, so that shards merge whatever the order of their files.
  const words = [...new Set(lines.filter(Boolean))].sort();
  if (words.length === 0) warn([`${path} has no words, so --stop-words changes nothing.`]);
  return words;
}
