// The form of data, model and columns, as the workflows' options.

import { BayesfoldError } from "bayesfold";
import type { CompareOptions, Inspection, TrainOptions, ValidateOptions } from "bayesfold/workflows";
import { splitRename } from "../../src/cli/shared/words.js";
import { type Contender, modelOptionsFor } from "../../src/workflows/options/models.js";
import { byId, type Field, fieldOf } from "../dom.js";
import { type ColumnChoice, MODEL_NAMES } from "./controls.js";
import { ReadingFields } from "./reading.js";
import { setThreshold, thresholdOptions } from "./threshold.js";

export const form = byId<HTMLFormElement>("settings");
export const reading = new ReadingFields(byId("reading"));
/** The types that the user has chosen. */
export const types = new Map<string, ColumnChoice>();

const field = (name: string): Field => fieldOf(form, name);

/** Unlike a guess, the user's target outlasts its file. */
let chosenTarget: string | undefined;
/** The column whose labels the renames are for. */
let lastTarget: string | undefined;

/** The columns that order the folds, which outlast a file as the target does. */
const chosenColumns: Record<string, string> = { group: "", time: "" };

const modelChoices = (): HTMLOptionElement[] =>
  Object.entries(MODEL_NAMES).map(([value, text]) => new Option(text, value));

field("model").append(...modelChoices());
field("models").append(new Option("(nothing)", ""), ...modelChoices().slice(1));
field("target").onchange = () => {
  chosenTarget = lastTarget = field("target").value;
  setThreshold();
};
field("label").onchange = () => setThreshold();
for (const name of Object.keys(chosenColumns)) {
  field(name).onchange = () => {
    chosenColumns[name] = field(name).value;
  };
}

export function clearColumnChoices(): void {
  for (const name of ["target", ...Object.keys(chosenColumns)]) field(name).replaceChildren();
}

/** Keeps the choices that these columns can follow, and guesses a target if that leaves none. */
export function adopt({ names, likelyTargets }: Inspection): void {
  const present = new Set(names);
  for (const name of types.keys()) if (!present.has(name)) types.delete(name);
  const guess = likelyTargets.find((name) => types.get(name) !== "ignore") ?? names.at(-1);
  if (chosenTarget !== undefined && !present.has(chosenTarget)) chosenTarget = undefined;
  const target = chosenTarget ?? guess;
  if (target !== lastTarget) field("label").value = "";
  lastTarget = target;
  field("target").replaceChildren(...names.map((name) => new Option(name, name, false, name === target)));
  for (const [role, chosen] of Object.entries(chosenColumns)) {
    field(role).replaceChildren(
      new Option("(no column)", ""),
      ...names.map((name) => new Option(name, name, false, name === chosen)),
    );
  }
}

export function columnOptions(): { types: Map<string, ColumnChoice> } {
  const isUsable = ([name, type]: [string, ColumnChoice]): boolean =>
    type !== "ignore" || name !== field("target").value;
  return { types: new Map([...types].filter(isUsable)) };
}

function dataOptions(): Omit<TrainOptions, "target"> {
  const group = field("group").value || undefined;
  return { label: renames(field("label").value), ...columnOptions(), ...reading.options, group, ...thresholdOptions() };
}

export function trainOptions(): TrainOptions {
  return { target: field("target").value, ...modelOptionsFor(field("model").value as Contender), ...dataOptions() };
}

/** Folds by group or by time are not shuffled, and so take no seed. */
function foldOptions(): Pick<ValidateOptions, "folds" | "seed" | "time"> {
  const time = field("time").value || undefined;
  const numbers = (time || field("group").value ? ["folds"] : ["folds", "seed"]).filter(
    (name) => field(name).value !== "",
  );
  return { ...Object.fromEntries(numbers.map((name) => [name, Number(field(name).value)])), time };
}

export function validateOptions(): ValidateOptions {
  const asked = ["importance", "learningCurve"].filter((name) => (field(name) as HTMLInputElement).checked);
  return { ...trainOptions(), ...foldOptions(), ...Object.fromEntries(asked.map((name) => [name, true])) };
}

/** Nothing, unless a second model is chosen. */
export function compareOptions(): CompareOptions | undefined {
  const models = [field("model").value, field("models").value] as Contender[];
  if (!models[1] || models[0] === models[1]) return undefined;
  return { target: field("target").value, models, ...dataOptions(), ...foldOptions() };
}

function renames(text: string): Map<string, string> {
  const pairs = new Map<string, string>();
  for (const line of text.split("\n").filter((each) => each.trim() !== "")) {
    const [from, to] = splitRename(line) ?? refuseRenames(`takes OLD=NEW on each line, not "${line}"`);
    if ((pairs.get(from) ?? to) !== to) refuseRenames(`gives "${from}" two names`);
    pairs.set(from, to);
  }
  return pairs;
}

function refuseRenames(problem: string): never {
  throw new BayesfoldError("INVALID_OPTION", [{ option: "label" }, ` ${problem}.`]);
}
