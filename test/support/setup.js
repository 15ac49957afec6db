import fc from "fast-check";
import { beforeEach, expect } from "vitest";
import { BayesfoldError, setBackend } from "../../src/index.js";

// SEED and RUNS widen the search: SEED=7 RUNS=2000 npm test
fc.configureGlobal({ seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 60) });

setBackend(process.env.BACKEND);
beforeEach(() => setBackend(process.env.BACKEND));

/** Where two values first differ by more than `tolerance`, which is relative for numbers above 1. */
function difference(actual, expected, tolerance, path) {
  if (typeof expected === "number" && typeof actual === "number") {
    const gap = Math.abs(actual - expected) / Math.max(1, Math.abs(expected));
    if (actual === expected || gap <= tolerance) return undefined;
  } else if (typeof expected === "object" && expected !== null && typeof actual === "object" && actual !== null) {
    const [a, b] = [actual, expected].map((value) => (Symbol.iterator in value ? Array.from(value) : value));
    if (a.length !== b.length) return `${path} has length ${a.length}, not ${b.length}`;
    for (const key of Object.keys(b)) {
      const found = difference(a[key], b[key], tolerance, `${path}.${key}`);
      if (found) return found;
    }
    return undefined;
  } else if (actual === expected) return undefined;
  return `${path} is ${actual}, not ${expected}`;
}

expect.extend({
  /** Compares numbers at any depth. Only the expected object's keys count. */
  toBeNear(actual, expected, tolerance = 1e-9) {
    const found = difference(actual, expected, tolerance, "value");
    return { pass: !found, message: () => found ?? "the values are near" };
  },

  /** Takes a function, or an error that was caught. */
  toFailWith(subject, code, pattern = /./) {
    let error = subject;
    try {
      if (typeof subject === "function") subject();
    } catch (thrown) {
      error = thrown;
    }
    const pass = error instanceof BayesfoldError && error.code === code && pattern.test(error.message);
    const found = error instanceof Error ? `${error.code ?? error.stack}: ${error.message}` : "no error";
    return { pass, message: () => `expected ${code} ${pattern}, but got ${found}` };
  },
});
