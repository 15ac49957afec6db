import { checkLimit } from "../limits.js";

/** All that a Map holds in V8. Each kind of key has a lower limit of its own, but that is checked less often. */
const MAX_KEYS = 2 ** 24;

/** A category, a word, or a cell of a sketch. */
export type Key = string | number;

/**
 * Numbers keys in order of arrival. It only ever grows, so any number of holders can share one: a code stays valid,
 * and a holder treats codes beyond its own arrays as unseen.
 */
export class Dictionary<Key> {
  readonly keys: Key[] = [];
  readonly #codes = new Map<Key, number>();

  get size(): number {
    return this.keys.length;
  }

  /** The key's code, or -1. */
  find(key: Key): number {
    return this.#codes.get(key) ?? -1;
  }

  /** The key's code, new if need be. */
  add(key: Key): number {
    let code = this.#codes.get(key);
    if (code === undefined) {
      checkLimit(this.keys.length + 1, MAX_KEYS, "different values", "Use fewer categories, groups or words.");
      code = this.keys.push(key) - 1;
      this.#codes.set(key, code);
    }
    return code;
  }
}
