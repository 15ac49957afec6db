import { brandOf, isInstance } from "../copies.js";
import { counted, fail, show } from "../errors.js";
import { checkLimit, MAX_CLASSES, MAX_WEIGHT } from "../limits.js";
import { isList } from "../options.js";
import type { Label } from "../parameters/shapes.js";
import { respelled } from "./booleans.js";
import { Dictionary } from "./dictionary.js";
import { byIndex, histogram } from "./take.js";

export type { Label };

/** One label per row. The type admits `null` so that a table's column fits, but a missing label is an error. */
export type Labels<L extends Label = Label> = ArrayLike<L | null>;

/**
 * Labels as indices into their sorted distinct values. Passes for `y` anywhere inside the library.
 * @internal
 */
export class Target<L extends Label = Label> {
  /** @internal */
  static readonly brand = /* @__PURE__ */ brandOf("Target");
  /** @internal */
  static get [Symbol.hasInstance](): typeof isInstance {
    return isInstance;
  }

  readonly classes: readonly L[];
  readonly codes: Int32Array;

  constructor(classes: readonly L[], codes: Int32Array) {
    this.classes = classes;
    this.codes = codes;
  }

  /** From codes into `values`, which may be in any order. Takes over `codes`. */
  static sorted<L extends Label>(values: readonly L[], codes: Int32Array): Target<L> {
    const order = values.map((_, i) => i).sort((a, b) => compareLabels(values[a], values[b]));
    if (order.some((from, to) => from !== to)) {
      const rank = new Int32Array(order.length);
      for (const [to, from] of order.entries()) rank[from] = to;
      for (let r = 0; r < codes.length; r++) codes[r] = rank[codes[r]];
    }
    return new Target(
      order.map((from) => values[from]),
      codes,
    );
  }

  /** This target, typed for the public functions, which take it in place of labels. */
  get asLabels(): Labels<L> {
    return this as unknown as Labels<L>;
  }

  /** With its booleans spelled as the known classes spell them. */
  spelledAs(isKnown: (label: Label) => boolean): Target {
    const labels = respelled(this.classes, isKnown);
    return labels.every((label, c) => label === this.classes[c]) ? this : Target.sorted(labels, this.codes.slice());
  }

  /** Rows per class. */
  sizes(): number[] {
    return Array.from(histogram(this.codes, this.classes.length));
  }
}

/** @internal */
export function isLabel(value: unknown): value is Label {
  return typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
}

/**
 * Numbers by value, and strings by code point, as NumPy sorts them.
 * @internal
 */
export function compareLabels(a: Label, b: Label): number {
  if (typeof a !== "string" || typeof b !== "string") return Number(a) - Number(b);
  let i = 0;
  while (i < a.length && a[i] === b[i]) i++;
  return (a.codePointAt(i) ?? -1) - (b.codePointAt(i) ?? -1);
}

/** Whole-number labels below this skip the hash table. */
const SMALL = 256;

/**
 * Encodes class labels or, given a `name`, other per-row values that may be as many as they like.
 * @internal
 */
export function encodeLabels<L extends Label>(y: Labels<L> | Target<L>, name = "label"): Target<L> {
  if (y instanceof Target) return y;
  if (!isList(y)) fail("INVALID_DATA", `The ${name}s must be an array or a typed array, not ${show(y)}.`);
  const seen = new Dictionary<L>();
  const codeOf = (label: L | null, row: number): number => {
    const known = seen.find(label as L);
    if (known >= 0) return known;
    if (!isLabel(label)) {
      fail("INVALID_DATA", `Row ${row}'s ${name} is ${show(label)}. Give it a string, a finite number or a boolean.`);
    }
    if (row > 0 && typeof label !== typeof seen.keys[0]) {
      fail("INVALID_DATA", `Row ${row} has the ${name} ${show(label)}, but row 0 has ${show(y[0])}. Use one type.`);
    }
    if (name === "label") checkClassCount(seen.size + 1);
    return seen.add((label === 0 ? 0 : label) as L); // -0 is 0
  };
  return Target.sorted(seen.keys, codesOf(y, codeOf));
}

function codesOf<L>(y: ArrayLike<L>, codeOf: (label: L, row: number) => number): Int32Array {
  const codes = new Int32Array(y.length);
  const smallCodes = new Int32Array(y.length > SMALL ? SMALL : 0).fill(-1);
  for (let r = 0; r < codes.length; r++) {
    const label = y[r];
    if (typeof label === "number" && (label & (SMALL - 1)) === label && smallCodes.length > 0) {
      if (smallCodes[label & (SMALL - 1)] < 0) smallCodes[label & (SMALL - 1)] = codeOf(label, r);
      codes[r] = smallCodes[label & (SMALL - 1)];
    } else codes[r] = codeOf(label, r);
  }
  return codes;
}

/** @internal */
export function checkClassCount(classes: number): void {
  checkLimit(classes, MAX_CLASSES, "classes", "Check that the labels are not measurements or identifiers.");
}

/** @internal */
export function checkLength(name: string, length: number, rows: number): void {
  if (length !== rows) fail("INVALID_DATA", `There are ${counted(rows, "row")} but ${counted(length, name)}.`);
}

/** @internal */
export function readWeights(
  weights: ArrayLike<number> | undefined,
  rows: number,
  where: (row: number) => string = byIndex,
): Float64Array | undefined {
  if (weights === undefined) return undefined;
  if (!isList(weights)) fail("INVALID_DATA", `sampleWeight must be an array of numbers, not ${show(weights)}.`);
  checkLength("weight", weights.length, rows);
  for (let r = 0; r < rows; r++) {
    const weight = weights[r];
    if (!(typeof weight === "number" && weight >= 0 && weight <= MAX_WEIGHT)) {
      fail("INVALID_DATA", `${where(r)} has the weight ${show(weight)}. Give it a number from 0 to 1e100.`);
    }
  }
  return weights instanceof Float64Array ? weights : Float64Array.from(weights);
}
