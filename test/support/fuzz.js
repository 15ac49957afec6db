import fc from "fast-check";
import { expect } from "vitest";
import { BayesfoldError } from "../../src/index.js";
import { bytesOf, caught, read } from "./files.js";

/** Damages a file at random, mostly with the characters in `marks`. Each copy must be read, or refused in words. */
export function survivesDamage(content, marks) {
  const original = bytesOf(content);
  const byte = fc.oneof(fc.nat(255), { weight: 4, arbitrary: fc.constantFrom(...bytesOf(marks)) });
  const edits = fc.array(fc.tuple(fc.nat(original.length - 1), byte), { minLength: 1, maxLength: 4 });
  const property = fc.asyncProperty(edits, fc.nat(4 * original.length), async (changes, end) => {
    const bytes = Uint8Array.from(original);
    for (const [at, value] of changes) bytes[at] = value;
    const outcome = await caught(read(bytes.subarray(0, end)));
    if (outcome instanceof Error) expect(outcome).toBeInstanceOf(BayesfoldError);
    else expect(outcome.rows).toBeGreaterThan(0);
  });
  return fc.assert(property, { numRuns: 5 * fc.readConfigureGlobal().numRuns });
}
