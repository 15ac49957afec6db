// Labelled texts, as a table with the columns `text` and `label`: fastText's lines, and the files of a folder.

import { showSome } from "../errors.js";
import type { Message } from "../messages.js";
import type { ModelHints } from "./columns/names.js";
import type { OpenFile } from "./columns/schema.js";
import { failLine, LINE_END, lineBlocks, lineNamer } from "./lines.js";
import type { ReadOptions } from "./options.js";
import { openTyped, type RawBatch } from "./typed.js";
import type { ByteWindow } from "./window.js";

/** Texts that come from no one file. Only the command, which can list a folder, makes these. */
export class Documents {
  readonly batches: (options: ReadOptions) => AsyncIterator<RawBatch, void>;
  readonly warnings: readonly Message[];

  constructor(batches: Documents["batches"], warnings: readonly Message[]) {
    this.batches = batches;
    this.warnings = warnings;
  }
}

export async function openDocuments(
  file: string,
  format: "fasttext" | "folder",
  { batches, warnings }: Documents,
  options: ReadOptions,
  hints: ModelHints,
): Promise<OpenFile> {
  const opened = await openTyped(file, format, batches(options), options, hints.source);
  // Short texts would pass for categories.
  opened.schema.choose("text", "text");
  return { ...opened, warnings: [...opened.warnings, ...warnings] };
}

const PREFIX = "__label__";
const LABEL = /(?<!\S)__label__(\S+)/g;
/** The first line starts or ends with a label, which is not a cell of a CSV file. */
const LABELLED_LINE = /^__label__[^\s,;|"]+(?:\s|$)|^[^\t]*[^\s,;|] +__label__[^\s,;|"]+$/;

/** A model that has other columns was trained on such lines as delimited text, and still reads them so. */
export function isFastText(start: string, { features }: ModelHints): boolean {
  const [first] = start.trimStart().split(LINE_END, 1);
  return first.includes(PREFIX) && LABELLED_LINE.test(first.trimEnd()) && (features?.includes("text") ?? true);
}

/** A label may stand anywhere in its line. A line with none has a gap for it. */
export function fastTextLines(input: ByteWindow, file: string): Documents {
  async function* batches(): AsyncGenerator<RawBatch, void> {
    for await (const lines of lineBlocks(input, file)) {
      if (lines.length === 0) continue;
      const labels = lines.map((line) => {
        const found = [...new Set(Array.from(line.text.matchAll(LABEL), ([, label]) => label))];
        if (found.length <= 1) return found[0] ?? null;
        const problem = `The line has several fastText labels, ${showSome(found)}, but a row can have only one class`;
        return failLine(file, line, `${problem}. Keep one, or train a model for each label.`);
      });
      const texts = lines.map(({ text }) => text.replace(LABEL, "").trim());
      const numbers = Int32Array.from(lines, ({ number }) => number);
      const columns = new Map<string, unknown[]>().set("text", texts).set("label", labels);
      yield { rows: lines.length, columns, where: lineNamer(file, numbers) };
    }
  }
  return new Documents(batches, []);
}
