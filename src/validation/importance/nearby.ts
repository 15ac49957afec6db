import type { StudentTerm } from "../../parameters/shapes.js";
import { decayOf, scoreStudent, triangle } from "../../parameters/student.js";
import type { Row, RowScorer } from "../../parameters/tally.js";

/** Beside a larger squared distance, a change would lose its digits. */
const FURTHEST = 1e9;

/**
 * Scores the rows that differ from one row in one cell. Moving cell j by d turns the distance z'A z into
 * z'A z + 2 d (A z)[j] + d^2 A[j][j], which takes a step for each class and not a matrix.
 */
export class NearbyStudent {
  readonly #term: StudentTerm;
  /** By class: the diagonal of A, and the row's A z. */
  readonly #diagonals: Float64Array[];
  readonly #pulls: Float64Array[];
  readonly #distances: Float64Array;
  #cells: number[] = [];
  #present = 0;

  constructor(term: StudentTerm) {
    const { columns, byClass } = term;
    this.#term = term;
    this.#diagonals = byClass.map(({ whitening }) => {
      const diagonal = new Float64Array(columns.length);
      for (let j = 0; j < columns.length; j++)
        for (let k = 0; k <= j; k++) diagonal[k] += whitening[triangle(j) + k] ** 2;
      return diagonal;
    });
    this.#pulls = byClass.map(() => new Float64Array(columns.length));
    this.#distances = new Float64Array(byClass.length);
  }

  centreOn(row: Row): void {
    const { columns, byClass } = this.#term;
    const cells = columns.map((j) => row[j] as number);
    const z = new Float64Array(cells.length);
    this.#cells = cells;
    this.#present = cells.filter((x) => !Number.isNaN(x)).length;
    for (const [c, { means, whitening }] of byClass.entries()) {
      const pulls = this.#pulls[c].fill(0);
      this.#distances[c] = 0;
      for (let j = 0, at = 0; j < z.length; at += ++j) {
        z[j] = cells[j] - means[j] || 0;
        let whitened = 0;
        for (let k = 0; k <= j; k++) whitened += whitening[at + k] * z[k];
        for (let k = 0; k <= j; k++) pulls[k] += whitening[at + k] * whitened;
        this.#distances[c] += whitened * whitened;
      }
    }
  }

  /** For rows whose cell in the term's `j`-th column may differ. */
  scorerFor(j: number): RowScorer {
    const term = this.#term;
    const { columns, byClass, freedom } = term;
    return (_, tally) => {
      if (this.#distances.some((distance) => distance > FURTHEST)) return scoreStudent(term, tally);
      const [before, after] = [this.#cells[j], tally.row[columns[j]] as number];
      const present = this.#present + Number(Number.isNaN(before)) - Number(Number.isNaN(after));
      for (let c = 0; c < byClass.length; c++) {
        const { means, offset } = byClass[c];
        const step = (after - means[j] || 0) - (before - means[j] || 0);
        const distance = this.#distances[c] + step * (2 * this.#pulls[c][j] + step * this.#diagonals[c][j]);
        tally.sums[c] += present * offset - decayOf(distance, present, freedom);
      }
    };
  }
}
