// train, cv and evaluate under --database.

import type { Command } from "commander";
import { DIALECTS } from "../../targets/sql/dialects/dialects.js";
import type { TableIn } from "../../targets/sql/source/sample.js";
import * as workflows from "../../targets/sql/workflows.js";
import type { TrainResult, ValidationResult } from "../../workflows/results.js";
import type { Flags, WorkflowOptions } from "../flags.js";
import { optionsOf, readModel } from "../input.js";
import { checkOutputs } from "../output.js";
import { printValidation } from "../present.js";
import { asFlag } from "../remedies.js";
import { withDatabase } from "./database.js";
import { refuseFlags } from "./other-flags.js";

const ALWAYS = ["target", "ignore", "weight", "priors", "threshold", "minConfidence", "backend"] as const;
const MODEL = [
  "na",
  "decimal",
  "thousands",
  "dates",
  "type",
  "model",
  "numeric",
  "varSmoothing",
  "alpha",
  "bins",
] as const;
const TEXT = ["ngrams", "analyzer", "minCount", "maxFeatures", "stopWords"] as const;

type Work<Result> = (table: TableIn, options: WorkflowOptions) => Promise<Result>;

async function withTable<Result>(from: string, flags: Flags, work: Work<Result>): Promise<Result> {
  const options = { ...(await optionsOf(flags)), wording: asFlag };
  return withDatabase(flags.database as string, (database) => work({ ...database, from }, options));
}

export async function train(from: string, flags: Flags, command: Command): Promise<TrainResult> {
  refuseFlags(command, [...ALWAYS, ...MODEL, ...TEXT, "group", "prune", "output"]);
  await checkOutputs(flags, ...filesIn(from));
  return withTable(from, flags, workflows.train);
}

export async function cv(from: string, flags: Flags, command: Command): Promise<void> {
  refuseFlags(command, [...ALWAYS, ...MODEL, ...TEXT, "folds", "group", "json"]);
  await present(from, flags, workflows.validate);
}

export async function evaluate(modelPath: string, from: string, flags: Flags, command: Command): Promise<void> {
  refuseFlags(command, [...ALWAYS, "json"]);
  const model = await readModel(modelPath);
  await present(from, flags, (table, options) => workflows.evaluate(model, table, options));
}

/** Whatever the query may name as a file, which no output may replace. */
function filesIn(from: string): string[] {
  return [from, ...Array.from(from.matchAll(/(['"])(.+?)\1/g), (match) => match[2])];
}

/** Prints the result of some work. The engine read the rows, so it is named in place of how a file was read. */
function present(from: string, flags: Flags, work: Work<ValidationResult>): Promise<void> {
  return withTable(from, flags, async (table, options) => {
    const { dialect } = table;
    const result = await work(table, options);
    const settings = { ...result.settings, read: undefined, dialect };
    await printValidation({ ...result, settings }, flags, ["Engine", DIALECTS[dialect].title]);
  });
}
