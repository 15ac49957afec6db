// Workers need built files, so these run dist/.

import { spawnSync } from "node:child_process";
import { afterEach, describe, expect, test, vi } from "vitest";
import * as bayesfold from "../../dist/esm/index.js";
import { readTable } from "../../dist/esm/io.js";
import { startThreads, stopThreads } from "../../dist/esm/threads.js";
import { generator, times } from "../support/data.js";

const { BernoulliNB, BlendNB, crossValidate, GaussianNB, kFold, MultinomialNB, NaiveBayes, tune } = bayesfold;
const { Worker } = process.getBuiltinModule("node:worker_threads");

afterEach(() => {
  stopThreads();
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

const random = generator(1);
const [rows, cols] = [170_001, 40];
const y = Int32Array.from({ length: rows }, () => random.below(3));
const sampleWeight = Float64Array.from(y, () => random.below(4) / 3);
const shared = (Type, length) => new Type(new SharedArrayBuffer(length * Type.BYTES_PER_ELEMENT));
const data = shared(Float64Array, rows * cols);
for (let at = 0; at < data.length; at++) data[at] = random.uniform() + (y[Math.floor(at / cols)] * (at % 3)) / 20;
const X = { data, rows, cols };

/** The jobs that were posted to workers. */
function watchJobs() {
  const posted = vi.spyOn(Worker.prototype, "postMessage");
  return () => posted.mock.calls.flatMap(([job]) => job ?? []);
}

/** Comparing millions of numbers one by one would take vitest minutes. */
const bytes = (values) => Buffer.from(values.buffer).toString("base64");

function results(create, rowsOf, options = {}) {
  const model = create().fit(rowsOf, y, options);
  const { outOfFold, ...metrics } = crossValidate(create(), rowsOf, y, { cv: kFold(3, { seed: 0 }), ...options });
  return {
    file: JSON.stringify(model),
    predicted: model.predict(rowsOf).join(""),
    logs: bytes(model.predictLogProba(rowsOf).data),
    metrics: JSON.stringify(metrics),
    outOfFold: bytes(outOfFold.probabilities.data),
  };
}

const differences = (actual, expected) => Object.keys(expected).filter((key) => actual[key] !== expected[key]);
const [DONE, DECLINED] = [1, 2];
const anyChunkIs = (state, jobs) => jobs.some(({ queue }) => queue.control.subarray(2).includes(state));

describe("any number of threads gives the very same bits", () => {
  const indices = shared(Int32Array, rows * 20);
  for (let e = 0; e < indices.length; e++) indices[e] = 2 * (e % 20) + random.below(2);
  const indptr = times(rows + 1, (r) => 20 * r);
  test.each([
    ["Gaussian", () => new GaussianNB(), X, {}],
    ["weighted counts", () => new BernoulliNB({ binarize: 0.5 }), X, { sampleWeight }],
    ["sparse rows", () => new MultinomialNB(), { data: data.subarray(0, rows * 20), indices, indptr, rows, cols }, {}],
  ])("for %s", async (_, create, rowsOf, options) => {
    const expected = results(create, rowsOf, options);
    const jobs = watchJobs();
    await startThreads(3);
    expect(differences(results(create, rowsOf, options), expected)).toEqual([]);
    // Two workers, for a fit, two predictions and both passes of validation.
    expect(jobs()).toHaveLength(2 * 5);
    expect([anyChunkIs(DONE, jobs()), anyChunkIs(DECLINED, jobs())]).toEqual([true, false]);
  });

  test("for a table that readTable has shared", async () => {
    const cell = (r, j) => (j < 8 ? y[r] + random.below(9) : "abcd"[random.below(2 + y[r])]);
    const line = (r) => times(12, (j) => (random.below(30) === 0 ? "" : cell(r, j)));
    const file = new Blob([`${times(12, (j) => `x${j}`)}\n${times(rows, line).join("\n")}`]);
    const create = () => new NaiveBayes({ columns: { x0: "poisson", x1: "binned" } });
    const expected = results(create, await readTable(file), { sampleWeight });
    const jobs = watchJobs();
    await startThreads(2);
    expect(differences(results(create, await readTable(file), { sampleWeight }), expected)).toEqual([]);
    expect(jobs()).toHaveLength(5);
  });

  test("for the blend, where some rows have gaps", async () => {
    const narrow = { data: shared(Float64Array, rows * 12), rows, cols: 12 };
    narrow.data.set(data.subarray(0, rows * 12).map((x, at) => (at % 101 === 0 ? Number.NaN : x)));
    const expected = results(() => new BlendNB(), narrow, { sampleWeight });
    const jobs = watchJobs();
    await startThreads(2);
    const actual = results(() => new BlendNB(), narrow, { sampleWeight });
    expect(differences(actual, expected)).toEqual([]);
    expect([anyChunkIs(DONE, jobs()), anyChunkIs(DECLINED, jobs())]).toEqual([true, false]);
  });

  test("for candidates that share a pass", async () => {
    const options = { cv: 2, grid: { varSmoothing: [0, 0.5] }, scoring: "logLoss" };
    const expected = tune(new GaussianNB(), X, y, options).results;
    await startThreads(2);
    expect(tune(new GaussianNB(), X, y, options).results).toEqual(expected);
  });
});

test("chunks add up to the moments of all the rows", () => {
  const own = times(rows, (r) => data[r * cols + 1]).filter((_, r) => y[r] === 2);
  const mean = own.reduce((sum, x) => sum + x) / own.length;
  const variance = own.reduce((sum, x) => sum + (x - mean) ** 2, 0) / own.length;
  const model = new GaussianNB({ varSmoothing: 0 }).fit(X, y);
  expect([model.theta[2][1], model.var[2][1]]).toBeNear([mean, variance], 1e-12);
});

test("a bad cell is named by its own row, and the threads go on working", async () => {
  const model = new GaussianNB().fit(X, y);
  const bad = { ...X, data: shared(Float64Array, data.length) };
  bad.data.set(data);
  bad.data[160_000 * cols + 7] = Infinity;
  await startThreads(2);
  expect(() => new GaussianNB().fit(bad, y)).toThrow(/Row 160000, column 7/);
  expect(() => model.predict(bad)).toThrow(/Row 160000, column 7/);
  expect(new GaussianNB().fit(X, y).toJSON()).toEqual(model.toJSON());
});

test("rows that are not shared stay on the caller's thread", async () => {
  const jobs = watchJobs();
  await startThreads(2);
  new GaussianNB().fit({ ...X, data: data.slice() }, y);
  expect(jobs()).toEqual([]);
});

describe("a worker that dies gives an error, and the next call runs without it:", () => {
  const fitting = () => new GaussianNB().fit(X, y);
  const expectDeath = () => {
    expect(fitting).toThrow(expect.objectContaining({ code: "THREAD_FAILED" }));
    expect(fitting().classes).toEqual([0, 1, 2]);
  };

  test("between calls", async () => {
    const posted = vi.spyOn(Worker.prototype, "postMessage");
    await startThreads(2);
    fitting();
    await posted.mock.contexts[0].terminate();
    expectDeath();
  });

  test("holding a chunk", async () => {
    await startThreads(2);
    vi.spyOn(Worker.prototype, "postMessage").mockImplementation(({ queue }) => Atomics.add(queue.control, 0, 1));
    vi.spyOn(Atomics, "wait").mockReturnValue("timed-out");
    expectDeath();
  });
});

test("idle threads keep no process alive", () => {
  const program = 'import { startThreads } from "bayesfold/threads"; await startThreads(3); console.log("started");';
  const run = spawnSync(process.execPath, ["--input-type=module", "-e", program], {
    encoding: "utf8",
    timeout: 30_000,
  });
  expect(run).toMatchObject({ status: 0, stdout: "started\n" });
});

test("says what is wrong where there is no shared memory, and of a bad count", async () => {
  await expect(startThreads(0)).rejects.toMatchObject({ code: "INVALID_OPTION" });
  vi.stubGlobal("SharedArrayBuffer", undefined);
  await expect(startThreads(2)).rejects.toThrow(/shared memory.*Cross-Origin-Opener-Policy/);
});
