import { fail } from "../errors.js";

/** Refuses a model file unless `valid`. */
export function checkSaved(valid: unknown, field: string): asserts valid {
  if (!valid) fail("INVALID_MODEL", `The model file is damaged: its ${field} field is not valid.`);
}

/** Copies to a plain array. `Array.from` boxes every element, which for millions takes minutes and gigabytes. */
export function listOf(numbers: Float64Array): number[] {
  const list: number[] = [];
  for (let i = 0; i < numbers.length; i++) list.push(numbers[i]);
  return list;
}

/** A saved array of finite numbers, none below `least`. */
export function savedNumbers(saved: Record<string, unknown>, field: string, length: number, least = 0): Float64Array {
  const list = saved[field];
  checkSaved(Array.isArray(list) && list.length === length, field);
  const numbers = new Float64Array(length);
  for (let i = 0; i < length; i++) {
    checkSaved(Number.isFinite(list[i]) && list[i] >= least, field);
    numbers[i] = list[i];
  }
  return numbers;
}
