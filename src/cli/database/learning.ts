// train, cv and evaluate under --database.

import type { Command } from "commander";
import { datasetFacts } from "../../report/facts.js";
import { settingsFacts } from "../../report/format.js";
import { validationText } from "../../report/text/validation.js";
import { DIALECTS } from "../../targets/sql/dialects/dialects.js";
import type { TableIn } from "../../targets/sql/source/sample.js";
import * as workflows from "../../targets/sql/workflows.js";
import type { TrainResult, ValidationResult } from "../../workflows/results.js";
import type { Flags, WorkflowOptions } from "../flags.js";
import { optionsOf, readModel } from "../input.js";
import { checkOutputs } from "../output.js";
import { asFlag } from "../remedies.js";
import { print, printJson, styles, warn } from "../terminal.js";
import { withDatabase } from "./database.js";
import { refuseFlags } from "./other-flags.js";

const ALWAYS = ["target", "ignore", "weight", "priors", "threshold", "minConfidence", "backend"] as const;
const MODEL = ["type", "model", "numeric", "varSmoothing", "alpha", "bins"] as const;
const TEXT = ["ngrams", "analyzer", "minCount", "maxFeatures", "stopWords"] as const;

async function tableOptions(flags: Flags): Promise<WorkflowOptions> {
  return { ...(await optionsOf(flags)), wording: asFlag };
}

function withTable<T>(from: string, flags: Flags, work: (table: TableIn) => Promise<T>): Promise<T> {
  return withDatabase(flags.database as string, (database) => work({ ...database, from }));
}

export async function train(from: string, flags: Flags, command: Command): Promise<TrainResult> {
  refuseFlags(command, [...ALWAYS, ...MODEL, ...TEXT, "output"]);
  await checkOutputs(flags, ...filesIn(from));
  const options = await tableOptions(flags);
  return withTable(from, flags, (table) => workflows.train(table, options));
}

export async function cv(from: string, flags: Flags, command: Command): Promise<void> {
  refuseFlags(command, [...ALWAYS, ...MODEL, ...TEXT, "folds", "group", "json"]);
  const options = await tableOptions(flags);
  await withTable(from, flags, async (table) => present(await workflows.validate(table, options), table, flags));
}

export async function evaluate(modelPath: string, from: string, flags: Flags, command: Command): Promise<void> {
  refuseFlags(command, [...ALWAYS, "json"]);
  const [model, options] = [await readModel(modelPath), await tableOptions(flags)];
  await withTable(from, flags, async (table) => present(await workflows.evaluate(model, table, options), table, flags));
}

/** Whatever the query may name as a file, which no output may replace. */
function filesIn(from: string): string[] {
  return [from, ...Array.from(from.matchAll(/(['"])(.+?)\1/g), (match) => match[2])];
}

async function present({ dataset, ...result }: ValidationResult, { dialect }: TableIn, flags: Flags): Promise<void> {
  warn(result.warnings);
  // The engine read the rows, so its name stands in place of how a file was read.
  const { read: _, ...settings } = result.settings;
  const validation = { ...result, settings: { ...settings, dialect } };
  if (flags.json) return printJson(validation);
  const data = datasetFacts(dataset, result.classes.length, ["Engine", DIALECTS[dialect].title]);
  await print(validationText(validation, [...data, ...settingsFacts(settings)], styles()));
}
