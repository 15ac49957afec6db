// While threads run, tables are made in memory that they can all see.

let sharing = false;

export function setSharing(on: boolean): void {
  sharing = on;
}

export function isSharing(): boolean {
  return sharing;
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
  return new Type(new (sharing ? SharedArrayBuffer : ArrayBuffer)(length * Type.BYTES_PER_ELEMENT));
}
