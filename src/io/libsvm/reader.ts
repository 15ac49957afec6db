// A LIBSVM file as a table: a column of labels, perhaps one of query ids, and sparse rows.

import { joinSparse, type SparseRows } from "../../data/sparse.js";
import { counted, fail } from "../../errors.js";
import { checkLimit, MAX_SPARSE_VALUES } from "../../limits.js";
import { advice, type Message, option } from "../../messages.js";
import type { ModelHints } from "../columns/names.js";
import type { OpenFile } from "../columns/schema.js";
import { lineBlocks, lineNamer } from "../lines.js";
import type { ReadOptions } from "../options.js";
import { openTyped, type RawBatch } from "../typed.js";
import type { ByteWindow } from "../window.js";
import { type LibsvmRows, parseRows } from "./parser.js";

/** `start` is the beginning of the text, where scikit-learn may have said what its indices count from. */
export async function openLibsvm(
  input: ByteWindow,
  start: string,
  file: string,
  options: ReadOptions,
  hints: ModelHints,
): Promise<OpenFile> {
  if (hints.features) {
    const problem = `${file} is a LIBSVM file, whose columns have no names, but the model reads its own by name`;
    fail("INVALID_DATA", `${problem}. Train it on a LIBSVM file, or give it one like its training file.`);
  }
  const stated = /^# Column indices are (zero|one)-based/m.exec(start)?.[1];
  const known = options.firstIndex ?? (stated ? (stated === "zero" ? 0 : 1) : hints.source?.firstIndex);
  // Only the last row settles the width and the first index, so the file streams only if a model brings both.
  const blocks = blocksOf(input, file);
  const whole = known === undefined || hints.count === undefined ? await joined(blocks, file) : undefined;
  const firstIndex = known ?? (whole?.sparse.indices.includes(0) ? 0 : 1);
  const cols = hints.count ?? Math.max(0, (whole as LibsvmRows).sparse.cols - firstIndex);
  const warnings: Message[] = [];

  async function* batches(): AsyncGenerator<RawBatch, void> {
    let hasQueries: boolean | undefined;
    let skipped = 0;
    for await (const { labels, queries, lines, sparse: written } of whole ? [whole] : blocks) {
      const where = lineNamer(file, lines);
      const sparse = renumbered(written, firstIndex, cols, where);
      skipped += written.data.length - sparse.data.length;
      hasQueries ??= queries.some((query) => query !== null);
      const columns = new Map(hasQueries ? [["qid", queries]] : []).set("label", labels);
      yield { rows: sparse.rows, columns, sparse, where };
    }
    if (skipped > 0) warnings.push(`Skipped ${counted(skipped, "value")} past the model's ${counted(cols, "column")}.`);
  }

  const opened = await openTyped(file, "libsvm", batches(), { ...options, decimal: "." }, undefined);
  opened.schema.choose("qid", "identifier");
  const sparse = { cols, data: whole?.sparse.data, rows: whole?.sparse.rows };
  return { ...opened, source: { ...opened.source, firstIndex }, warnings, sparse };
}

async function* blocksOf(input: ByteWindow, file: string): AsyncGenerator<LibsvmRows, void, undefined> {
  for await (const lines of lineBlocks(input, file)) {
    const block = parseRows(lines, file);
    if (block.sparse.rows > 0) yield block;
  }
}

async function joined(blocks: AsyncIterable<LibsvmRows>, file: string): Promise<LibsvmRows> {
  const parts: LibsvmRows[] = [];
  let numbers = 0;
  for await (const block of blocks) {
    // A row's label, query and line take the room of a few values.
    numbers += block.sparse.data.length + 4 * block.sparse.rows;
    checkLimit(numbers, MAX_SPARSE_VALUES, `values in ${file}, counting four for each row`, "Use fewer rows.");
    parts.push(block);
  }
  return {
    labels: parts.flatMap(({ labels }) => labels),
    queries: parts.flatMap(({ queries }) => queries),
    lines: parts.flatMap(({ lines }) => lines),
    sparse: joinSparse(parts.map(({ sparse }) => sparse)),
  };
}

/** Counts the columns from 0, and drops those past `cols`. It takes over the arrays of `written`. */
function renumbered(written: SparseRows, firstIndex: number, cols: number, where: RawBatch["where"]): SparseRows {
  const { rows, data, indices, indptr } = written;
  let kept = 0;
  for (let r = 0, e = 0; r < rows; indptr[++r] = kept) {
    for (; e < indptr[r + 1]; e++) {
      const column = indices[e] - firstIndex;
      if (column < 0) failZero(where(r));
      if (column >= cols) continue;
      indices[kept] = column;
      data[kept++] = data[e];
    }
  }
  return { rows, cols, indptr, data: data.subarray(0, kept), indices: indices.subarray(0, kept) };
}

function failZero(where: string): never {
  const fromZero = option("firstIndex", 0);
  const remedy = advice`If this file counts from 0, pass ${fromZero}; if a model's training file did too, train again with it.`;
  return fail("INVALID_FILE", advice`${where}: There is an index 0, but indices were taken to count from 1. ${remedy}`);
}
