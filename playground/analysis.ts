// From a file and the settings to everything that the page shows: inspect, train, then validate.

import { renderReport } from "bayesfold/report";
import type { Inspection } from "bayesfold/workflows";
import { byId, setStale } from "./dom.js";
import { showColumns } from "./panels/columns.js";
import { commandFor, MODEL_FILE } from "./panels/commands.js";
import { hideProblem, showProblem, warningItems } from "./panels/notices.js";
import { scoreWith } from "./panels/scoring.js";
import { showTrial } from "./panels/trial.js";
import { stillApplying } from "./settings/carry-over.js";
import { adopt, clearTargets, columnOptions, foldOptions, form, reading, trainOptions } from "./settings/settings.js";
import type { Trained } from "./worker/jobs.js";
import { cancel, orNothing, run } from "./worker/runner.js";

/** A file, and what is known of it. Each key is the options that it was read with. */
interface Opened {
  readonly file: File;
  /** It has yet to be checked against the last file's reading options. */
  isNew: boolean;
  start?: { key: string; inspection: Inspection };
  whole?: { key: string; inspection: Inspection };
}

let opened: Opened | undefined;
let lastNames: readonly string[] | undefined;
let model: Promise<string | undefined> = Promise.resolve(undefined);
/** Training was refused or cancelled. */
let failed = false;

/** The file of the model that the settings now ask for, once it is trained. Tries again after a failure. */
export function currentModel(): Promise<string | undefined> {
  if (failed) refresh();
  return model;
}

export function openFile(file: File): void {
  opened = { file, isNew: true };
  forgetColumns();
  refresh();
}

/** Stops any work under way, since it follows other settings. */
export function refresh(): void {
  if (!opened) return;
  const { file } = opened;
  cancel();
  hideProblem();
  setStale(true, "report", "warnings", "trial", "commands");
  failed = false;
  const training = train(opened);
  const mine = training.then(
    (trained) => trained.model,
    () => {
      if (model === mine) failed = true;
      return undefined;
    },
  );
  model = mine;
  scoreWith(model);
  training.then((trained) => present(file, trained)).catch((error) => showProblem(error, form));
}

function forgetColumns(): void {
  showColumns();
  clearTargets();
}

async function readStart(source: Opened): Promise<Inspection> {
  if (source.isNew) reading.keepOnly(await stillApplying(source.file, reading.options, lastNames));
  source.isNew = false;
  const key = JSON.stringify(reading.options);
  if (source.start?.key === key) return source.start.inspection;
  source.start = lastNames = undefined;
  forgetColumns();
  const inspection = await run("inspect", source.file, { ...reading.options, peek: true });
  source.start = { key, inspection };
  lastNames = inspection.names;
  adopt(inspection);
  showColumns(inspection);
  return inspection;
}

/** Only the start, if a row is refused. Whether that is an error is for training to say, as it may not need the cell. */
async function read(source: Opened): Promise<Inspection> {
  const start = await readStart(source);
  const { types } = columnOptions();
  const key = JSON.stringify([reading.options, [...types]]);
  if (source.whole?.key !== key) {
    const whole = await orNothing(run("inspect", source.file, { ...reading.options, types }));
    source.whole = { key, inspection: whole ?? start };
  }
  return source.whole.inspection;
}

async function train(source: Opened): Promise<Trained> {
  const inspection = await read(source);
  showColumns(inspection);
  const trained = await run("train", source.file, trainOptions());
  showColumns(inspection, trained.dataset);
  return trained;
}

async function present(file: File, trained: Trained): Promise<void> {
  const training = trainOptions();
  const validating = { ...training, ...foldOptions() };
  byId("lines").replaceChildren(
    commandFor(["cv"], file, validating),
    commandFor(["train"], file, { ...training, output: MODEL_FILE }),
  );
  byId("warnings").replaceChildren(...warningItems(trained.warnings));
  setStale(false, "warnings", "commands");
  await Promise.all([
    showTrial(trained, file, reading.options).then(() => setStale(false, "trial")),
    run("validate", file, validating).then(({ report, warnings }) => {
      byId("warnings").replaceChildren(...warningItems([...trained.warnings, ...warnings]));
      byId("report").replaceChildren(renderReport(report));
      setStale(false, "report");
    }),
  ]);
}
