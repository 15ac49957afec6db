import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { getBackend } from "../../src/index.js";

const families = readdirSync("assembly").flatMap((file) => file.match(/.*(?=\.ts$)/) ?? []);

test.each(families)("the %s kernels are those of the backend under test", async (family) => {
  const name = family.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
  const { reference, [`${name}Kernels`]: choose } = await import(`../../src/engine/${family}/kernels.ts`);
  const kernels = choose();
  expect(getBackend()).toBe(process.env.BACKEND);
  expect(kernels === reference).toBe(process.env.BACKEND === "reference");
  expect(Object.keys(kernels).sort()).toEqual(Object.keys(reference).sort());
});
