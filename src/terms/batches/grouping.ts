import { engine } from "../../engine/backend.js";
import type { Ints } from "../../engine/scratch.js";
import { MAX_BLOCK_ROWS } from "./batch.js";

/** Brings together the rows of a block that share a mark, at a cost that does not depend on how many marks there are. */
export class Grouping {
  /** After `sort`: the marks that occur, and where each one's rows end. */
  readonly marks: number[] = [];
  readonly ends: number[] = [];
  readonly #order = engine().scratch.ints(MAX_BLOCK_ROWS);
  /** Per mark: 0 between calls, then its number of rows, and then where the next one goes. */
  readonly #places: Int32Array;

  /** A grouping is valid until the current scratch frame ends. */
  constructor(marks: number) {
    this.#places = new Int32Array(marks);
  }

  sort(markOf: Int32Array): Ints {
    const { marks, ends } = this;
    const places = this.#places;
    const order = this.#order.array;
    marks.length = 0;
    ends.length = 0;
    for (let i = 0; i < markOf.length; i++) if (places[markOf[i]]++ === 0) marks.push(markOf[i]);
    let end = 0;
    for (const mark of marks) {
      const start = end;
      end += places[mark];
      places[mark] = start;
      ends.push(end);
    }
    for (let i = 0; i < markOf.length; i++) order[places[markOf[i]]++] = i;
    for (const mark of marks) places[mark] = 0;
    return this.#order;
  }
}
