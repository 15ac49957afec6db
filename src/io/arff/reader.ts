// Weka's ARFF as a table, with the types that it declares.

import { fail, show } from "../../errors.js";
import { checkLimit, MAX_COLUMNS } from "../../limits.js";
import type { ModelHints } from "../columns/names.js";
import type { OpenFile, Schema } from "../columns/schema.js";
import { failLine, type Line, lineBlocks, lineNamer } from "../lines.js";
import type { ReadOptions } from "../options.js";
import { DATE_ORDERS, type DateOrder } from "../times/spellings.js";
import { openTyped, type RawBatch } from "../typed.js";
import type { ByteWindow } from "../window.js";
import { type Attribute, attributeOf } from "./header.js";
import { parseColumns } from "./rows.js";
import { textOf, tokensOf } from "./tokens.js";

/** Sparse rows are filled in, so a block of short lines could otherwise make a huge batch. */
const BATCH_CELLS = 2 ** 22;

type Blocks = AsyncGenerator<Line[], void, undefined>;

export async function openArff(
  input: ByteWindow,
  file: string,
  options: ReadOptions,
  hints: ModelHints,
): Promise<OpenFile> {
  const blocks = withoutComments(lineBlocks(input, file));
  const { attributes, rest } = await readHeader(blocks, file);
  const declared = attributes.map(({ name }) => name);
  const names = hints.nameColumns(file, declared, declared.length);
  const size = Math.ceil(BATCH_CELLS / names.length);

  function* batchesIn(block: readonly Line[]): Generator<RawBatch, void> {
    for (let from = 0; from < block.length; from += size) {
      const lines = block.slice(from, from + size);
      const columns = new Map(parseColumns(lines, attributes, file).map((cells, j) => [names[j], cells]));
      yield {
        rows: lines.length,
        columns,
        where: lineNamer(
          file,
          Int32Array.from(lines, ({ number }) => number),
        ),
      };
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
  );
  if (opened.names.length === 0) fail("INVALID_FILE", `${file} has no data rows.`);
  for (const [j, { type }] of attributes.entries()) declare(opened.schema, names[j], type);
  return opened;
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
    if (inferred !== "identifier") schema.choose(name, "number");
  } else if (type === "nominal" || (type === "string" && inferred === "number")) schema.choose(name, "categorical");
}

async function* withoutComments(blocks: Blocks): Blocks {
  for await (const block of blocks) yield block.filter(({ text }) => /^[\s,]*[^\s,%]/.test(text));
}

/** `rest` is what the block that has @data holds below it. */
async function readHeader(blocks: Blocks, file: string): Promise<{ attributes: Attribute[]; rest: Line[] }> {
  const attributes: Attribute[] = [];
  for (let step = await blocks.next(); !step.done; step = await blocks.next()) {
    for (const [i, line] of step.value.entries()) {
      if (/^\s*@relation(?:\s|$)/i.test(line.text)) continue;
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
