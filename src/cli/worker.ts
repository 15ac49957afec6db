// Parses each block that it is sent, and answers in the same order.

import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { setBackend } from "../engine/backend.js";
import { type Block, parseBlock } from "../io/delimited/block.js";

setBackend(workerData);

const port = parentPort as MessagePort;
port.on("message", (block: Block) => {
  const parsed = parseBlock(block);
  // The columns' buffers are handed over, not copied.
  const buffers = parsed.columns.map((column) => (column.type === "number" ? column.values : column.codes).buffer);
  port.postMessage(parsed, [...new Set(buffers as ArrayBuffer[])]);
});
