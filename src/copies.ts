// A program may hold two copies of the library, such as the ES modules and the CommonJS. Each has classes and variables
// of its own, so whatever passes between them needs the help of this file:
//
// - A class that is tested with `instanceof` has a `brand`, and `isInstance` as its `Symbol.hasInstance`.
// - A variable that concerns the whole program is a field of `sharedState`.
// - One copy cannot read the other's `#private` fields, so it takes over a model's statistics by way of its file.

/** A digest of the sources, which the build defines. */
declare const BUILD_DIGEST: string | undefined;

/** What every copy of this build calls something. Another build has other internals, and so other names. */
export function brandOf(name: string): string {
  return `bayesfold ${typeof BUILD_DIGEST === "string" ? BUILD_DIGEST : "source"} ${name}`;
}

/** Whether a value is of the class that has this brand in any copy, or of a subclass. */
export function hasBrand(value: unknown, brand: string): boolean {
  if (typeof value !== "object" || value === null) return false;
  for (let type: { brand?: string } | null = value.constructor as object; type; type = Object.getPrototypeOf(type)) {
    if (type.brand === brand) return true;
  }
  return false;
}

/** `instanceof`, over all copies. A user's subclass only inherits its brand, and so has only its own instances. */
export function isInstance(this: { readonly brand: string; readonly prototype: object }, value: unknown): boolean {
  if (Object.prototype.isPrototypeOf.call(this.prototype, value as object)) return true;
  return Object.hasOwn(this, "brand") && hasBrand(value, this.brand);
}

/** The one object of this name that all copies have. It starts empty. */
export function sharedState<State extends object>(name: string): Partial<State> {
  const holder = globalThis as Record<symbol, Partial<State> | undefined>;
  const key = Symbol.for(brandOf(name));
  holder[key] ??= {};
  return holder[key];
}
