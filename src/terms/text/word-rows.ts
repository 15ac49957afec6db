import { withRoom } from "../../data/take.js";

/** Sparse rows of counts, built from the codes of each row's n-grams. A row's entries are in order of arrival. */
export class WordRows {
  readonly indptr: Int32Array;
  indices: Int32Array;
  data: Int32Array;
  #row = 0;
  #entries = 0;
  /** By code, its latest entry + 1. */
  #latest = new Int32Array(0);

  /** Growing costs copies, whereas room for `entries` that is never written costs nothing. */
  constructor(rows: number, entries: number) {
    this.indptr = new Int32Array(rows + 1);
    this.indices = new Int32Array(entries);
    this.data = new Int32Array(entries);
  }

  /** Makes room for `count` more codes, all below `known`. */
  reserve(count: number, known: number): void {
    this.indices = withRoom(this.indices, this.#entries + count);
    this.data = withRoom(this.data, this.#entries + count);
    // A fresh page that is read before it is written faults twice.
    this.data.fill(0, this.#entries, this.#entries + count);
    this.#latest = withRoom(this.#latest, known);
  }

  /** Counts some of `codes` in the current row. */
  add(codes: Int32Array, from: number, to: number): void {
    const { indices, data } = this;
    const latest = this.#latest;
    const first = this.indptr[this.#row];
    let entries = this.#entries;
    for (let i = from; i < to; i++) {
      const code = codes[i];
      // Whether the row already has a code cannot be foreseen, so a mask decides it and not a branch.
      const repeats = (first - latest[code]) >> 31;
      const entry = entries + ((latest[code] - 1 - entries) & repeats);
      entries += 1 + repeats;
      latest[code] = entry + 1;
      indices[entry] = code;
      data[entry]++;
    }
    this.#entries = entries;
  }

  endRow(): void {
    this.indptr[++this.#row] = this.#entries;
  }
}
