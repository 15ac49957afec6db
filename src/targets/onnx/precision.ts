// What it means for numbers to arrive in float32.

import { triangle } from "../../parameters/student.js";
import { type Exported, patternSteps, type Tabulated } from "../parameters.js";

export const PRECISIONS = ["float32", "float64"] as const;
export type Precision = (typeof PRECISIONS)[number];

/**
 * The bound that keeps a cell equal to `edge` at or below it. 0.1 arrives as 0.10000000149, so an edge at 0.1 moves up
 * with it. An edge such as 3.9999999999999996 stands for "below 4", and stays.
 */
export function boundAt(edge: number, precision: Precision): number {
  const rounded = precision === "float32" ? Math.fround(edge) : edge;
  const middle = (edge + rounded) / 2;
  return edge < middle && middle < rounded && rounded !== 0 ? rounded : edge;
}

/** Float32 rounds a number by up to this share of it. */
const ROUNDING = 2 ** -24;
/** The share of a deviation, a bin or a step by which rounding may move a cell. */
const TOLERATED = 1e-3;

/** The names of the columns whose spread is too small beside their size for float32, such as timestamps. */
export function tooFineForFloat32({ columns, classes, terms }: Exported): string[] {
  const fine = new Set(terms.flatMap((term) => finelyRead(term, classes.length)));
  return columns.filter(({ date }, j) => fine.has(j) && !date).map(({ name }) => name);
}

function finelyRead(term: Tabulated, classes: number): number[] {
  const blurs = (size: number, unit: number): boolean => Math.abs(size) * ROUNDING > unit * TOLERATED;
  switch (term.shape) {
    case "quadratic":
      return term.columns.filter((_, j) =>
        term.means
          .subarray(j * classes, (j + 1) * classes)
          .every((mean, c) => blurs(mean, 1 / term.scales[j * classes + c])),
      );
    case "student":
      return term.columns.filter((_, j) =>
        term.byClass.every(({ means, whitening }) => blurs(means[j], 1 / whitening[triangle(j) + j])),
      );
    case "discriminant":
      return term.columns.filter((_, j) =>
        term.weights
          .subarray(j * classes, (j + 1) * classes)
          .some((weight) => blurs(term.centres[j], 1 / Math.abs(weight))),
      );
    case "patterns": {
      const known = patternSteps(term);
      return term.columns.filter((_, j) => known.some((steps) => blurs(steps[j], 1)));
    }
    case "lookup":
    case "pairs":
      return (term.shape === "pairs" ? term.axes : term.tables.map(({ axis }) => axis))
        .filter((axis) => axis.by === "bin" && axis.edges.some((edge, i, all) => blurs(edge, all[i + 1] - edge)))
        .map(({ column }) => column);
    default:
      return [];
  }
}
