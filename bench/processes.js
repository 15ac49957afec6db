import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";

const ONE_THREAD = { OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1", MKL_NUM_THREADS: "1", POLARS_MAX_THREADS: "1" };

export function run(program, args) {
  return execFileSync(program, args, {
    encoding: "utf8",
    env: { ...process.env, ...ONE_THREAD },
    stdio: ["ignore", "pipe", "inherit"],
  });
}

export function checkNames(names, known) {
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw new Error(`There is no "${unknown}". Choose from ${[...new Set(known)].join(", ")}.`);
}

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export function secondsOf(work) {
  const start = performance.now();
  work();
  return (performance.now() - start) / 1000;
}

/** The Python of one of the environment files in bench/peers, which is created on first use, or else $PYTHON. */
export function python(environment) {
  if (process.env.PYTHON) return process.env.PYTHON;
  const prefix = `build/environments/${environment}`;
  if (!existsSync(prefix))
    run("micromamba", ["create", "-y", "-q", "-p", `./${prefix}`, "-f", `bench/peers/${environment}.yml`]);
  return `${prefix}/bin/python`;
}
