// From a file and the settings to everything that the page shows: inspect, train, then validate.

import type { Inspection } from "bayesfold/workflows";
import { byId, setStale } from "./dom.js";
import { showColumns } from "./panels/columns.js";
import { commandFor, MODEL_FILE } from "./panels/commands.js";
import { hideProblem, showProblem, warningItems } from "./panels/notices.js";
import { showFirstRows } from "./panels/preview.js";
import { awaitResult, clearResult, showResult } from "./panels/result.js";
import { scoreWith } from "./panels/scoring.js";
import { clearTrial, forgetTyped, showTrial } from "./panels/trial.js";
import {
  adopt,
  clearColumnChoices,
  columnOptions,
  compareOptions,
  form,
  reading,
  trainOptions,
  validateOptions,
} from "./settings/settings.js";
import { setThreshold, type Threshold, thresholdOptions } from "./settings/threshold.js";
import type { Trained } from "./worker/jobs.js";
import { Cancelled, cancel, orNothing, run } from "./worker/runner.js";

/** A file, and what is known of it. Each key is the options that it was read with. */
interface Opened {
  readonly file: File;
  start?: { key: string; inspection: Inspection };
  whole?: { key: string; inspection: Inspection };
}

let opened: Opened | undefined;
/** The model that the settings now ask for. It is nothing if training was refused or cancelled. */
let model: Promise<Trained | undefined> = Promise.resolve(undefined);
let failed = false;
/** Counts the runs, so that one which was replaced stays silent. */
let latest = 0;

/** The text of the model's file, once it is trained. Tries again after a failure. */
export async function currentModel(): Promise<string | undefined> {
  if (failed) refresh();
  return (await model)?.model;
}

export function openFile(file: File): void {
  opened = { file };
  forgetColumns();
  forgetTyped();
  byId("preview").replaceChildren();
  setThreshold();
  clearResult(`Reading ${file.name}…`);
  clearPanels();
  refresh();
}

/** Stops any work under way, since it follows other settings. */
export function refresh(): void {
  if (!opened) return;
  const { file } = opened;
  const mine = ++latest;
  cancel();
  hideProblem();
  awaitResult();
  setStale(true, "warnings", "trial", "commands");
  const training = train(opened);
  use(training);
  training
    .then((trained) => present(file, trained))
    .catch((error) => {
      if (mine !== latest) return;
      const isCancelled = error instanceof Cancelled;
      clearResult(
        isCancelled ? `${file.name} was stopped before it had a result.` : `${file.name} has no result yet.`,
        isCancelled,
      );
      if (failed) clearPanels();
      showProblem(error, form);
    });
}

/** Gives the model a threshold, with no new training. The report stays that of the earlier settings. */
export function applyThreshold(threshold: Threshold): void {
  const { file } = opened as Opened;
  setThreshold(threshold);
  const deciding = model.then(
    async (trained) => trained && { ...trained, model: await run("decide", trained.model, thresholdOptions()) },
  );
  use(deciding);
  byId("lines").lastElementChild?.replaceWith(trainCommand(file));
  deciding
    .then((trained) => trained && showTrial(trained, file, reading.options))
    .catch((error) => showProblem(error, form));
}

function use(coming: Promise<Trained | undefined>): void {
  failed = false;
  const mine = coming.catch(() => {
    if (model === mine) failed = true;
    return undefined;
  });
  model = mine;
  scoreWith(mine.then((trained) => trained?.model));
}

function clearPanels(): void {
  for (const id of ["warnings", "lines"]) byId(id).replaceChildren();
  clearTrial();
}

function forgetColumns(): void {
  showColumns();
  clearColumnChoices();
}

async function readStart(source: Opened): Promise<Inspection> {
  await reading.turnTo(source.file);
  const key = JSON.stringify(reading.options);
  if (source.start?.key === key) return source.start.inspection;
  source.start = undefined;
  forgetColumns();
  const inspection = await run("inspect", source.file, { ...reading.options, peek: true });
  source.start = { key, inspection };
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
  showFirstRows(inspection);
  const trained = await run("train", source.file, trainOptions());
  showColumns(inspection, trained.dataset);
  return trained;
}

function trainCommand(file: File): HTMLElement {
  return commandFor(["train"], file, { ...trainOptions(), output: MODEL_FILE });
}

async function present(file: File, trained: Trained): Promise<void> {
  const [validating, comparing] = [validateOptions(), compareOptions()];
  byId("lines").replaceChildren(
    commandFor(["cv"], file, validating),
    ...(comparing ? [commandFor(["compare"], file, comparing)] : []),
    trainCommand(file),
  );
  byId("warnings").replaceChildren(...warningItems(trained.warnings));
  setStale(false, "warnings", "commands");
  await Promise.all([
    showTrial(trained, file, reading.options).then(() => setStale(false, "trial")),
    run("validate", file, validating, comparing).then((validated) => {
      byId("warnings").replaceChildren(...warningItems([...trained.warnings, ...validated.warnings]));
      showResult(validated);
    }),
  ]);
}
