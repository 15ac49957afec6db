// Finds test rows that have a copy among the training rows, which a model gets right from memory. It takes a sample of
// the first round's test rows, and then looks for their copies among all the rows, so its memory is bounded.

import { range } from "../../data/take.js";
import { counted } from "../../errors.js";
import type { Columns } from "../../models/columns/columns.js";
import { CHANCE, copiesByChance } from "../../models/rows/chance.js";
import { type KeptRow, keepRows } from "../../models/rows/kept-rows.js";
import { outlineColumns, outlineRows } from "../../models/rows/outlines.js";
import { hashRows } from "../../models/rows/row-hashes.js";
import type { ModelSpec } from "../../models/spec.js";
import type { ModelBatch } from "../../models/terms.js";
import type { Scored } from "../../terms/scoring/posterior.js";
import { sum } from "../metrics/metrics.js";
import type { Plan } from "../plan.js";
import { type Observer, scatter } from "../predictions.js";
import { type Round, trains } from "../splitters/rounds.js";
import type { LeakFinder } from "./finder.js";

const MOST_PROBES = 2048;
const LEAST_PROBES = 256;
/** Between those bounds, a wider table has fewer probes. */
const PROBE_CELLS = 2 ** 18;
const CHUNK_ROWS = 4096;
const FILTER_BITS = 18;
/** Fewer copies than these, as a share of the test rows and as a number, are worth no warning. */
const LEAST_SHARE = 0.05;
const LEAST_COPIES = 10;

/** A sampled test row. */
interface Probe extends KeptRow {
  readonly hash: number;
  readonly fold: number;
  readonly weight: number;
  isRight?: boolean;
}

/** The least and greatest group among the training rows that have one hash. A fold that trains on any trains on one of these. */
type Groups = [least: number, greatest: number];

export class CopyFinder implements LeakFinder, Observer {
  readonly #spec: ModelSpec;
  readonly #plan: Plan;
  readonly #columns: Columns;
  readonly #round: Round;
  readonly #rate: number;
  /** By row. */
  readonly #probes = new Map<number, Probe>();
  /** By a probe's hash. */
  readonly #groups = new Map<number, Groups>();
  /** By the high bits of an outline, whether a probe has it. */
  readonly #filter = new Uint8Array(2 ** FILTER_BITS);
  /** The same by the low bits of a hash, which spares most rows a look in `#groups`. */
  readonly #hashFilter = new Uint8Array(2 ** FILTER_BITS);
  /** The columns of an outline. The first batch chooses them. */
  #outlined: readonly number[] | undefined;
  #rounds = 0;

  constructor(spec: ModelSpec, plan: Plan, columns: Columns, round: Round) {
    this.#spec = spec;
    this.#plan = plan;
    this.#columns = columns;
    this.#round = round;
    let tested = 0;
    for (let r = 0; r < round.testedIn.length; r++) if (round.testedIn[r] >= 0) tested++;
    this.#rate = Math.min(Math.max(PROBE_CELLS / columns.count, LEAST_PROBES), MOST_PROBES) / tested;
  }

  sample(batch: ModelBatch, offset: number): void {
    const { testedIn } = this.#round;
    const drawn: number[] = [];
    for (let r = 0; r < batch.rows; r++) if (this.#isDrawn(offset + r) && testedIn[offset + r] >= 0) drawn.push(r);
    const rows = new Int32Array(drawn);
    const [hashes, outlines] = [this.#hash(batch, offset, rows), this.#outline(batch, rows)];
    for (const [i, { keys, cells }] of keepRows(batch.reading, rows).entries()) {
      const row = offset + rows[i];
      const weight = this.#plan.weights?.[row] ?? 1;
      if (weight === 0) continue;
      this.#probes.set(row, { keys, cells, hash: hashes[i], fold: testedIn[row], weight });
      this.#groups.set(hashes[i], [-1, -1]);
      this.#filter[slotOf(outlines[i])] = 1;
      this.#hashFilter[hashes[i] & (2 ** FILTER_BITS - 1)] = 1;
    }
  }

  check(batch: ModelBatch, offset: number): void {
    const { groupOf } = this.#round;
    for (let first = 0; first < batch.rows; first += CHUNK_ROWS) {
      const rows = this.#suspectsAmong(batch, first, Math.min(CHUNK_ROWS, batch.rows - first));
      const hashes = this.#hash(batch, offset, rows);
      for (let i = 0; i < rows.length; i++) {
        const groups = this.#hashFilter[hashes[i] & (2 ** FILTER_BITS - 1)] && this.#groups.get(hashes[i]);
        const row = offset + rows[i];
        if (!groups || groupOf[row] < 0 || this.#plan.weights?.[row] === 0) continue;
        groups[0] = groups[0] < 0 ? groupOf[row] : Math.min(groups[0], groupOf[row]);
        groups[1] = Math.max(groups[1], groupOf[row]);
      }
    }
  }

  begin(): void {
    this.#rounds++;
  }

  add({ rows, best }: Scored, offset: number): void {
    if (this.#rounds > 1) return;
    for (let i = 0; i < rows.length; i++) {
      const row = offset + rows[i];
      const probe = this.#isDrawn(row) && this.#probes.get(row);
      if (probe) probe.isRight = best[i] === this.#plan.target.codes[row];
    }
  }

  warnings(): string[] {
    const probes = [...this.#probes.values()];
    const isCopied = ({ hash, fold }: Probe): boolean =>
      this.#groups.get(hash)?.some((group) => trains(this.#round, fold, group)) ?? false;
    const isExact = this.#rate >= 1 && this.#rounds === 1;
    return copyWarnings(probes, isCopied, {
      spec: this.#spec,
      columns: this.#columns,
      rows: this.#round.testedIn.length,
      isExact,
    });
  }

  #isDrawn(row: number): boolean {
    return scatter(row) < this.#rate * 2 ** 32;
  }

  /** Those of `count` consecutive rows that may have the outline of a probe. */
  #suspectsAmong(batch: ModelBatch, first: number, count: number): Int32Array {
    const rows = range(count);
    for (let i = 0; i < count; i++) rows[i] += first;
    const outlines = this.#outline(batch, rows);
    let kept = 0;
    for (let i = 0; i < count; i++) {
      rows[kept] = first + i;
      kept += this.#filter[slotOf(outlines[i])];
    }
    return rows.subarray(0, kept);
  }

  #outline({ reading }: ModelBatch, rows: Int32Array): Int32Array {
    this.#outlined ??= outlineColumns(reading);
    return outlineRows(reading, this.#outlined, rows);
  }

  #hash(batch: ModelBatch, offset: number, rows: Int32Array): Float64Array {
    const { classes: labels, codes } = this.#plan.target;
    return hashRows({ batch, labels, codes: codes.subarray(offset) }, rows);
  }
}

/** The rows that some probes were drawn from. */
interface Population {
  readonly spec: ModelSpec;
  readonly columns: Columns;
  readonly rows: number;
  /** Every test row is a probe. */
  readonly isExact: boolean;
}

/** Warns if more of some test rows have a copy among the training rows than chance would give. */
export function copyWarnings<Tested extends KeptRow & Pick<Probe, "weight" | "isRight">>(
  probes: readonly Tested[],
  isCopied: (probe: Tested) => boolean,
  { spec, columns, rows, isExact }: Population,
): string[] {
  const least = Math.max(LEAST_SHARE * probes.length, LEAST_COPIES);
  if (probes.filter(isCopied).length < least) return [];
  const expected = probes.map(copiesByChance(probes, rows, spec, columns));
  const rest = probes.filter((probe, i) => expected[i] >= CHANCE || !isCopied(probe));
  const copied = probes.length - rest.length;
  // Among many rare rows, chance still repeats a few.
  if (copied < least + 2 * sum(expected.filter((copies) => copies < CHANCE))) return [];
  const about = isExact ? "" : "about ";
  const weightOf = (some: readonly Tested[]): number => sum(some.map(({ weight }) => weight));
  const accuracy = weightOf(rest.filter(({ isRight }) => isRight)) / weightOf(rest);
  const share = `${about}${((100 * copied) / probes.length).toFixed(1)}%`;
  const others = rest.some(({ isRight }) => isRight !== undefined)
    ? ` The accuracy on the other ${about ? "rows" : counted(rest.length, "row")} is ${about}${accuracy.toFixed(3)}.`
    : "";
  return [
    `The training rows hold copies of ${share} of the test rows, which inflates the scores.${others} Remove the copies, or keep them in one group.`,
  ];
}

function slotOf(outline: number): number {
  return outline >>> (32 - FILTER_BITS);
}
