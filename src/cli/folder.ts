// A folder with a subfolder for each class, in which each file is one text.

import { readdir, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { counted, fail, showSome } from "../errors.js";
import { decoderFor } from "../io/bytes.js";
import { Documents } from "../io/documents.js";
import type { ReadOptions } from "../io/options.js";
import type { RawBatch } from "../io/typed.js";
import { checkLimit, MAX_ROW_BYTES } from "../limits.js";
import { refusal } from "./refusal.js";

const BATCH_CHARACTERS = 2 ** 22;
const LAYOUT = "A folder needs a subfolder for each class, with a file for each text.";

interface Entry {
  readonly label: string;
  /** From the folder, with a slash on any system. */
  readonly file: string;
}

/** In one order on any system, and without hidden ones such as .DS_Store. */
async function namesIn(folder: string): Promise<string[]> {
  const names = await readdir(folder).catch(refusal("read", folder));
  return names.filter((name) => !name.startsWith(".")).sort();
}

export async function isFolder(path: string): Promise<boolean> {
  return (await stat(path).catch(refusal("read", path))).isDirectory();
}

/** The files are listed once, so that every pass reads the same ones. */
export async function documentsIn(folder: string): Promise<Documents> {
  const entries: Entry[] = [];
  const loose: string[] = [];
  for (const label of await namesIn(folder)) {
    if (!(await isFolder(join(folder, label)))) loose.push(label);
    else for (const name of await namesIn(join(folder, label))) entries.push({ label, file: `${label}/${name}` });
  }
  if (entries.length === 0) fail("INVALID_FILE", `${folder} has no texts in subfolders. ${LAYOUT}`);
  const skipped = `Skipped ${counted(loose.length, "file")} in no subfolder of ${folder}: ${showSome(loose)}.`;
  return new Documents((options) => batchesOf(folder, entries, options), loose.length > 0 ? [skipped] : []);
}

async function* batchesOf(folder: string, entries: Entry[], options: ReadOptions): AsyncGenerator<RawBatch, void> {
  for (let next = 0; next < entries.length; ) {
    const texts: string[] = [];
    for (let length = 0; next < entries.length && length < BATCH_CHARACTERS; next++) {
      const text = await readText(join(folder, entries[next].file), options.encoding);
      texts.push(text);
      length += text.length;
    }
    const batch = entries.slice(next - texts.length, next);
    const [files, labels] = [batch.map(({ file }) => file), batch.map(({ label }) => label)];
    const columns = new Map(Object.entries({ file: files, text: texts, label: labels }));
    yield { rows: texts.length, columns, index: ["file"], where: pathNamer(folder, files) };
  }
}

/** Made apart from a batch, so that keeping it keeps no texts. */
function pathNamer(folder: string, files: readonly string[]): RawBatch["where"] {
  return (row) => join(folder, files[row]);
}

async function readText(path: string, encoding?: string): Promise<string> {
  const stats = await stat(path).catch(refusal("read", path));
  if (!stats.isFile()) fail("INVALID_FILE", `${path} is not a file. ${LAYOUT}`);
  checkLimit(stats.size, MAX_ROW_BYTES, `bytes in ${path}`, LAYOUT);
  return decoderFor(path, encoding)(await readFile(path).catch(refusal("read", path)));
}
