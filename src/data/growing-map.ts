import { Dictionary } from "./dictionary.js";

/**
 * A map that never changes, but gives larger ones. Each shares its storage with the one that it grew from, so a chain of
 * additions costs no more than its length. Only growing an older map a second time makes a copy.
 */
export class GrowingMap<Key, Value> {
  readonly size: number;
  readonly #keys: Dictionary<Key>;
  readonly #values: Value[];

  constructor(keys = new Dictionary<Key>(), values: Value[] = []) {
    this.size = values.length;
    this.#keys = keys;
    this.#values = values;
  }

  /** In order of arrival. */
  keys(): Key[] {
    return this.#keys.keys.slice(0, this.size);
  }

  has(key: Key): boolean {
    const code = this.#keys.find(key);
    return code >= 0 && code < this.size;
  }

  get(key: Key): Value | undefined {
    return this.has(key) ? this.#values[this.#keys.find(key)] : undefined;
  }

  /** A key that is already here keeps its value. */
  with(key: Key, value: Value): GrowingMap<Key, Value> {
    if (this.has(key)) return this;
    const shares = this.#values.length === this.size;
    const keys = shares ? this.#keys : new Dictionary<Key>();
    const values = shares ? this.#values : this.#values.slice(0, this.size);
    for (const each of shares ? [key] : [...this.keys(), key]) keys.add(each);
    values.push(value);
    return new GrowingMap(keys, values);
  }
}
