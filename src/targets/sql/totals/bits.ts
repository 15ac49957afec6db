// A double's bits as a 64-bit integer, negated if the double is negative, so that the two sort alike. Spark cannot read
// them, so they are worked out, in steps that are all exact.

import type { Scanner } from "./scanner.js";

export const FRACTION_BITS = 52;

/** A SELECT of the columns `kept` of `values`, and the `bits` of its column `x`. Infinity has its own bits too. */
export function withBits({ dialect, syntax }: Scanner, kept: string, values: string): string {
  const { double, types } = dialect;
  const whole = (value: string): string => `CAST(${value} AS ${types.bigint})`;
  const one = 2 ** FRACTION_BITS;
  // The nearest power of two is the value's own or the next, however the logarithm rounds.
  const bounded = `least(greatest(abs(x), ${double(2 ** -1021)}), ${double(2 ** 1023)})`;
  const exponent = `floor(ln(${bounded}) * ${double(Math.LOG2E)} + ${double(0.5)})`;
  const near = `SELECT ${kept}, x, ${exponent} AS e FROM (${values}) AS cells${syntax.fence}`;
  const scaled = `SELECT ${kept}, x, e, least(abs(x) / power(${double(2)}, e), 2) AS m FROM (${near}) AS near${syntax.fence}`;
  // Doubles lie twice as densely below that power as above it.
  const steps = `CASE WHEN m < 1 THEN ${whole(`m * ${double(2 * one)}`)} ELSE ${one} + ${whole(`m * ${double(one)}`)} END`;
  const bits = `${whole("sign(x)")} * ((${whole("e")} + 1021) * ${one} + ${steps})`;
  return `SELECT ${kept}, ${bits} AS bits FROM (${scaled}) AS scaled${syntax.fence}`;
}

const float = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

export function valueOfBits(bits: bigint): number {
  float.setBigInt64(0, bits < 0n ? -bits : bits);
  return bits < 0n ? -float.getFloat64(0) : float.getFloat64(0);
}
