// A second file, scored with the model.

import type { PredictOptions } from "bayesfold/workflows";
import { counted } from "../../src/errors.js";
import { byId, download, fieldOf, make, onPick } from "../dom.js";
import { ReadingFields } from "../settings/reading.js";
import type { Scored } from "../worker/jobs.js";
import { Cancelled, run } from "../worker/runner.js";
import { commandFor, MODEL_FILE } from "./commands.js";
import { explained, warningItems } from "./notices.js";
import { previewTable } from "./preview.js";

const form = byId<HTMLFormElement>("scoring");
const reading = new ReadingFields(byId("scoring-reading"));
const button = byId<HTMLButtonElement>("download-predictions");

let file: File | undefined;
let model: Promise<string | undefined> = Promise.resolve(undefined);
let latest: Promise<Scored | undefined> = Promise.resolve(undefined);
/** The latest scoring was refused or cancelled. */
let failed = false;

onPick(byId("second-file"), openSecondFile);
form.onchange = rescore;
button.onclick = async () => {
  if (failed) rescore();
  const scored = await latest;
  if (scored) download("predictions.csv", scored.csv);
};

/** With nothing, forgets the one that it has. */
export function openSecondFile(chosen?: File): void {
  file = chosen;
  rescore();
}

/** `coming` gives the model's file, or nothing if training fails. */
export function scoreWith(coming: Promise<string | undefined>): void {
  model = coming;
  rescore();
}

function options(): PredictOptions {
  const { value: keep } = fieldOf(form, "keep");
  const { checked: proba } = fieldOf(form, "proba") as HTMLInputElement;
  return { ...(keep && { keep: [keep] }), ...(proba && { proba }), ...reading.options };
}

function rescore(): void {
  failed = false;
  button.disabled = !file;
  byId("scored").replaceChildren();
  if (!file) return;
  const chosen = file;
  const attempt = model.then(async (text) => {
    if (!text) throw new Cancelled();
    await reading.turnTo(chosen);
    const given = options();
    return { ...(await run("score", text, chosen, given)), given };
  });
  const mine = attempt.catch(() => undefined);
  latest = mine;
  const show = (succeeded: boolean, ...nodes: HTMLElement[]): void => {
    if (latest !== mine || file !== chosen) return;
    failed = !succeeded;
    byId("scored").replaceChildren(...nodes);
  };
  attempt.then(
    ({ rows, warnings, preview, given }) =>
      show(
        true,
        make("p", {}, `${chosen.name}: ${counted(rows, "prediction")}.`),
        make("ul", { className: "warnings" }, ...warningItems(warnings)),
        previewTable(preview, "The first predictions"),
        commandFor(["predict", MODEL_FILE], chosen, given),
      ),
    (error) => {
      const text = error instanceof Cancelled ? [`${chosen.name} was not scored.`] : explained(error, form);
      show(false, make("p", { className: "invalid" }, ...text));
    },
  );
}
