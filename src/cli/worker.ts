// What each of the command's parsers runs.

import { setBackend } from "../engine/backend.js";
import { parseBlock } from "../io/delimited/block.js";
import { listen } from "../threads/platform.js";
import type { ParseJob } from "./parsers.js";

listen<ParseJob>(({ backend, block }, reply) => {
  setBackend(backend);
  const parsed = parseBlock(block);
  const buffers = parsed.columns.map((column) => (column.type === "number" ? column.values : column.codes).buffer);
  reply(parsed, [...new Set(buffers as ArrayBuffer[])]);
});
