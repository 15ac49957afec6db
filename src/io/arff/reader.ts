// Weka's ARFF as a table, with the types that it declares.

import { fail, show } from "../../errors.js";
import { checkLimit, MAX_COLUMNS } from "../../limits.js";
import type { Message } from "../../messages.js";
import { BadRows } from "../bad-rows.js";
import { namesCodes } from "../columns/infer.js";
import type { ModelHints } from "../columns/names.js";
import type { OpenFile, Schema } from "../columns/schema.js";
import { failLine, type Line, lineBlocks, lineNamer } from "../lines.js";
import type { ReadOptions } from "../options.js";
import { DATE_ORDERS, type DateOrder } from "../times/spellings.js";
import { openTyped, type RawBatch } from "../typed.js";
import type { ByteWindow } from "../window.js";
import { type Attribute, attributeOf } from "./header.js";
import { parseRows } from "./rows.js";
import { textOf, tokensOf } from "./tokens.js";

/** Sparse rows are filled in, so a block of short lines could otherwise make a huge batch. */
const BATCH_CELLS = 2 ** 22;

/** The column that holds the rows' weights. No attribute has braces in its name, unless it is in quotes. */
const WEIGHT = "{weight}";
const RELATION = /^\s*@relation(?:\s|$)/i;

type Blocks = AsyncGenerator<Line[], void, undefined>;

export async function openArff(
  input: ByteWindow,
  file: string,
  options: ReadOptions,
  hints: ModelHints,
): Promise<OpenFile> {
  const blocks = withoutComments(lineBlocks(input, file, (line) => dataOf(line, file)));
  const { attributes, rest } = await readHeader(blocks, file);
  const declared = attributes.map(({ name }) => name);
  const names = hints.nameColumns(file, declared, declared.length);
  const size = Math.ceil(BATCH_CELLS / names.length);

  const warnings: Message[] = [];
  const badRows = new BadRows(file, options, warnings);
  /** The first rows settle whether there is a column of weights. */
  let isWeighted: boolean | undefined;

  function* batchesIn(block: readonly Line[]): Generator<RawBatch, void> {
    for (let from = 0; from < block.length; from += size) {
      const { lines, columns: cells, weights } = parseRows(block.slice(from, from + size), attributes, file, badRows);
      const columns = new Map(cells.map((column, j) => [names[j], column]));
      const where = lineNamer(file, Int32Array.from(lines));
      isWeighted ??= weights.some((weight) => weight !== 1);
      if (isWeighted) columns.set(WEIGHT, weights);
      const late = isWeighted ? -1 : weights.findIndex((weight) => weight !== 1);
      if (late >= 0) {
        fail("INVALID_FILE", `${where(late)}: The row has a weight, unlike the first rows. Move it to the top.`);
      }
      yield { rows: lines.length, columns, where };
    }
  }
  async function* batches(): AsyncGenerator<RawBatch, void> {
    yield* batchesIn(rest);
    for await (const block of blocks) yield* batchesIn(block);
  }

  const opened = await openTyped(
    file,
    "arff",
    batches(),
    { ...options, decimal: ".", dates: options.dates ?? attributes.map(orderOf).find(Boolean) },
    hints.source,
    warnings,
  );
  if (opened.names.length === 0) fail("INVALID_FILE", `${file} has no data rows.`);
  for (const [j, { type }] of attributes.entries()) declare(opened.schema, names[j], type);
  if (!isWeighted) return opened;
  opened.schema.require(WEIGHT, "number");
  return { ...opened, weight: WEIGHT };
}

/** What is read of a line: neither a comment nor the relation's name is. */
function dataOf(line: Line, file: string): string {
  return RELATION.test(line.text) ? "" : tokensOf(line, file).map(textOf).join();
}

/** The order of day and month in a date attribute's format, such as dd/MM/yyyy. A year of four digits needs none. */
function orderOf(attribute: Attribute): DateOrder | undefined {
  const format = attribute.type === "date" ? (attribute.format ?? "") : "";
  const order = format
    .match(/y+|M+|d+/g)
    ?.map(([letter]) => letter.toLowerCase())
    .join("");
  return format.startsWith("yyyy") ? undefined : DATE_ORDERS.find((each) => each === order);
}

/** The cells still tell an id from a measurement, and text from categories, which ARFF has no way to declare. */
function declare(schema: Schema, name: string, type: Attribute["type"]): void {
  const inferred = schema.role(name);
  if (type === "numeric") {
    if (inferred !== "identifier" && !(inferred === "categorical" && namesCodes(name))) schema.choose(name, "number");
  } else if (type === "nominal" || (type === "string" && inferred === "number" && !schema.rule(name).unit))
    schema.choose(name, "categorical");
}

async function* withoutComments(blocks: Blocks): Blocks {
  for await (const block of blocks) yield block.filter(({ text }) => /^[\s,]*[^\s,%]/.test(text));
}

/** `rest` is what the block that has @data holds below it. */
async function readHeader(blocks: Blocks, file: string): Promise<{ attributes: Attribute[]; rest: Line[] }> {
  const attributes: Attribute[] = [];
  for (let step = await blocks.next(); !step.done; step = await blocks.next()) {
    for (const [i, line] of step.value.entries()) {
      if (RELATION.test(line.text)) continue;
      const [first, ...tokens] = tokensOf(line, file);
      const keyword = textOf(first).toLowerCase();
      if (keyword === "@data" && tokens.length === 0 && attributes.length > 0) {
        return { attributes, rest: step.value.slice(i + 1) };
      }
      if (keyword !== "@attribute") {
        failLine(file, line, `${show(line.text)} is out of place. ARFF has @attribute lines, then a line of @data.`);
      }
      checkLimit(attributes.push(attributeOf(tokens, line, file)), MAX_COLUMNS, `attributes in ${file}`, "Use LIBSVM.");
    }
  }
  return fail("INVALID_FILE", `${file} is an ARFF file with no @data line. Check that it is not cut off.`);
}
