import { readTable } from "../../src/io/index.js";

export const bytesOf = (content) => (typeof content === "string" ? new TextEncoder().encode(content) : content);

export const read = (content, options) => readTable(bytesOf(content), { name: "data.csv", ...options });

export async function* chunked(content, size) {
  const bytes = bytesOf(content);
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

export const contentsOf = (table) => ({
  names: table.names,
  types: table.types,
  columns: table.names.map((name) => table.column(name)),
});

export const caught = (promise) => promise.catch((error) => error);
