import type { Index } from "../parameters/shapes.js";
import { BOOLEAN_SPELLINGS, BOOLEAN_WORDS, synonymAmong } from "./booleans.js";
import type { Dictionary, Key } from "./dictionary.js";

/** The keys of a dictionary that `isKnown` accepts by their codes. A boolean is known however it is spelt. */
export class KnownKeys implements Index {
  readonly #dictionary: Dictionary<Key>;
  readonly #isKnown: (code: number) => boolean;

  constructor(dictionary: Dictionary<Key>, isKnown: (code: number) => boolean) {
    this.#dictionary = dictionary;
    this.#isKnown = isKnown;
  }

  get(key: string): number | undefined {
    const code = this.#find(key);
    if (code !== undefined) return code;
    const other = synonymAmong(key, (spelling) => this.#find(spelling) !== undefined);
    return other === undefined ? undefined : this.#find(other);
  }

  *entries(): Iterable<[string, number]> {
    for (const [code, key] of this.#dictionary.keys.entries()) if (this.#isKnown(code)) yield [String(key), code];
    for (const spelling of [...BOOLEAN_SPELLINGS, ...BOOLEAN_WORDS].flat()) {
      const code = this.get(spelling);
      if (code !== undefined && this.#find(spelling) === undefined) yield [spelling, code];
    }
  }

  #find(key: string): number | undefined {
    const code = this.#dictionary.find(key);
    return code >= 0 && this.#isKnown(code) ? code : undefined;
  }
}
