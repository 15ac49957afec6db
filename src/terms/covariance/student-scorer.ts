import { failCell, type Matrix } from "../../data/matrix.js";
import { indicesWhere } from "../../data/take.js";
import { engine } from "../../engine/backend.js";
import type { Floats, Ints } from "../../engine/scratch.js";
import { WORK } from "../../engine/student/contract.js";
import { studentKernels } from "../../engine/student/kernels.js";
import type { StudentTerm } from "../../parameters/shapes.js";
import { scoreStudent, triangle } from "../../parameters/student.js";
import { stageInts } from "../batches/batch.js";
import type { DenseBatch, DenseBlock } from "../batches/dense.js";
import { TOO_LARGE } from "../gaussian/moments.js";
import type { BlockScorer, Extents, HeldOutScorer, Scorer, Scorers } from "../scorer.js";
import { placesAmong } from "../scoring/entries.js";

export const studentScorers: Scorers<StudentTerm, DenseBatch> = {
  row: scoreStudent,
  block: (term, extents) => new StudentScorer(term, extents),
};

/** What a training row at the distance q from its own class, with `present` filled cells, gains there by leaving it. */
type Gain = (q: number, present: number, own: number, weight: number) => number;

export class StudentScorer implements Scorer<DenseBatch> {
  readonly #term: StudentTerm;
  /** For each of the batch's columns, 1 if the term reads it. */
  readonly #used: Float64Array;
  /** As `scoreStudent` reads it, with zeros for the columns that the term leaves out. */
  readonly #table: Float64Array;

  constructor(term: StudentTerm, { classes, columns }: Extents) {
    const cols = columns.length;
    const places = placesAmong(columns, term.columns);
    const used = indicesWhere(cols, (j) => places[j] >= 0);
    const size = 1 + cols + triangle(cols);
    const table = new Float64Array(classes * size);
    for (const [c, { offset, means, whitening }] of term.byClass.entries()) {
      table[c * size] = offset;
      for (let i = 0, at = 0; i < used.length; i++) {
        const row = c * size + 1 + cols + triangle(used[i]);
        table[c * size + 1 + used[i]] = means[i];
        for (let k = 0; k <= i; k++) table[row + used[k]] = whitening[at++];
      }
    }
    this.#term = term;
    this.#used = Float64Array.from(places, (place) => Number(place >= 0));
    this.#table = table;
  }

  bind(batch: DenseBatch): BlockScorer<DenseBlock> {
    const score = this.#bind(batch);
    return (block, picks, count, joint) => engine().scratch.frame(() => score(block, picks, count, joint));
  }

  /** Every class is scored as it stands, and then the row's own is corrected. */
  bindHeldOut(batch: DenseBatch, gainOf: Gain): HeldOutScorer<DenseBlock> {
    const score = this.#bind(batch);
    const used = this.#used;
    const classes = this.#term.byClass.length;
    return (block, own, weights, joint) => {
      const held = indicesWhere(own.length, (i) => own.array[i] >= 0);
      const distances = score(block, stageInts(held), held.length, joint).array;
      const [cells, sums] = [block.values.array, joint.array];
      for (const i of held) {
        const at = i * classes + own.array[i];
        let present = 0;
        for (let j = 0; j < used.length; j++) if (!Number.isNaN(cells[i * used.length + j])) present += used[j];
        sums[at] += gainOf(distances[at], present, own.array[i], weights.array[i]);
      }
    };
  }

  /** The block scorer, which also gives each picked row's distances. */
  #bind({ matrix }: DenseBatch): (block: DenseBlock, picks: Ints, count: number, joint: Floats) => Floats {
    const kernels = studentKernels();
    const { scratch } = engine();
    const { freedom, byClass } = this.#term;
    const [cols, classes] = [this.#used.length, byClass.length];
    const placed = [scratch.resident(this.#used), scratch.resident(this.#table)] as const;
    const work = scratch.floats(WORK.scoreStudent * (cols + 1));
    return (block, picks, count, joint) => {
      const distances = scratch.floats(joint.length);
      if (kernels.scoreStudent(block.values, cols, picks, count, ...placed, classes, freedom, work, distances, joint)) {
        return distances;
      }
      const isFar = (i: number): boolean =>
        !distances.array.subarray(i * classes, (i + 1) * classes).every(Number.isFinite);
      return refuseLargest(matrix, block, picks.array.subarray(0, count).find(isFar) as number);
    };
  }
}

/** Blames the cell of the largest magnitude in row i of a block. */
function refuseLargest(matrix: Matrix, { rows, values }: DenseBlock, i: number): never {
  const cells = values.array.subarray(i * matrix.cols, (i + 1) * matrix.cols);
  const j = cells.reduce((worst, x, k) => (Math.abs(x) > (Math.abs(cells[worst]) || 0) ? k : worst), 0);
  return failCell(matrix, rows[i], j, cells[j], TOO_LARGE);
}
