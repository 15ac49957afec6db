// While threads run, tables are made in memory that they can all see.

import { sharedState } from "../copies.js";

const tables = /* @__PURE__ */ sharedState<{ sharing: boolean }>("tables");

export function setSharing(on: boolean): void {
  tables.sharing = on;
}

export function isSharing(): boolean {
  return tables.sharing === true;
}

export function isShared(values: unknown): boolean {
  return ArrayBuffer.isView(values) && values.buffer[Symbol.toStringTag] === "SharedArrayBuffer";
}

interface ArrayType<T> {
  new (buffer: ArrayBufferLike): T;
  readonly BYTES_PER_ELEMENT: number;
}

/** Zeros for a table's column. */
export function allocate<T>(Type: ArrayType<T>, length: number): T {
  return new Type(new (tables.sharing ? SharedArrayBuffer : ArrayBuffer)(length * Type.BYTES_PER_ELEMENT));
}
