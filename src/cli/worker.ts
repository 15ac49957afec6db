import { workerData } from "node:worker_threads";
import { Tinypool } from "tinypool";
import { setBackend } from "../engine/backend.js";
import { type Block, parseBlock } from "../io/delimited/block.js";

// The pool puts its own data first.
setBackend(workerData[1]);

/** Hands the columns' buffers over instead of copying them. */
export default function parse(block: Block): unknown {
  const parsed = parseBlock(block);
  const buffers = parsed.columns.map((column) => (column.type === "number" ? column.values : column.codes).buffer);
  return Tinypool.move({
    [Tinypool.transferableSymbol]: [...new Set(buffers)],
    [Tinypool.valueSymbol]: parsed,
  } as never);
}
