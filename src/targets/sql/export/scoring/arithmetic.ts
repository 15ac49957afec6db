// Arithmetic that stays within every engine's limits.

import { groupsOf } from "../../../../data/take.js";
import type { Dialect } from "../../dialects/dialects.js";

/** Engines nest one level for each operator in a chain. DuckDB allows 1,000 levels, and Spark's stack fewer. */
const LONGEST_CHAIN = 32;

/** The product of two numbers from TINY to HUGE is a double, and so is the sum of a million such products. */
export const TINY = 1e-150;
export const HUGE = 1e150;

/** One or more operands, from left to right, in brackets. The depth grows with the logarithm of their number. */
export function chain(operands: readonly string[], operator: string): string {
  if (operands.length === 1) return operands[0];
  if (operands.length <= LONGEST_CHAIN) return `(${operands.join(operator)})`;
  const groups = groupsOf(operands, LONGEST_CHAIN).map((group) => chain(group, operator));
  return chain(groups, operator);
}

export function sum(addends: readonly string[]): string {
  return chain(addends, " + ");
}

/** `x`, about to be multiplied. Where underflow is an error, it is 0 if it is smaller than `least`. */
export function flushed(dialect: Dialect, x: string, least: number): string {
  return dialect.throwsOnUnderflow ? `CASE WHEN abs(${x}) < ${dialect.double(least)} THEN 0 ELSE ${x} END` : x;
}

/** (x times a factor that is not negative) squared. The caller keeps the product within HUGE. */
export function square(dialect: Dialect, x: string, factor = 1): string {
  const safe = flushed(dialect, x, TINY / factor);
  return `power(${factor === 1 ? safe : `${safe} * ${dialect.double(factor)}`}, 2)`;
}

/** One class's values, from a table that has the classes innermost. */
export function ofClass(table: Float64Array, classes: number, c: number): number[] {
  return Array.from({ length: table.length / classes }, (_, row) => table[row * classes + c]);
}
