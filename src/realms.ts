// A value from another realm, such as an iframe or the outside of Jest's sandbox, fails `instanceof`.

interface BuiltIns {
  ArrayBuffer: ArrayBuffer;
  BigInt64Array: BigInt64Array;
  Date: Date;
  Map: ReadonlyMap<unknown, unknown>;
}

/** `instanceof` for a built-in class, in whichever realm the value was made. */
export function isBuiltIn<Name extends keyof BuiltIns>(value: unknown, name: Name): value is BuiltIns[Name] {
  return typeof value === "object" && Object.prototype.toString.call(value) === `[object ${name}]`;
}

/** The entries of an option that may be a Map or a plain object. */
export function entriesIn<Key, Value>(
  mapping: ReadonlyMap<Key, Value> | Readonly<Record<string, Value>>,
): [Key | string, Value][] {
  return isBuiltIn(mapping, "Map") ? [...(mapping as ReadonlyMap<Key, Value>)] : Object.entries(mapping);
}
