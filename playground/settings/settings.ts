// The form of data, model and columns, as the workflows' options.

import { BayesfoldError } from "bayesfold";
import type { Inspection, TrainOptions, ValidateOptions } from "bayesfold/workflows";
import { splitRename } from "../../src/cli/shared/words.js";
import { byId, type Field, fieldOf } from "../dom.js";
import { type ColumnChoice, MODEL_NAMES } from "./controls.js";
import { ReadingFields } from "./reading.js";

export const form = byId<HTMLFormElement>("settings");
export const reading = new ReadingFields(byId("reading"));
/** The types that the user has chosen. */
export const types = new Map<string, ColumnChoice>();

const field = (name: string): Field => fieldOf(form, name);

/** Unlike a guess, the user's target outlasts its file. */
let chosenTarget: string | undefined;
/** The column whose labels the renames are for. */
let lastTarget: string | undefined;

field("model").append(...Object.entries(MODEL_NAMES).map(([value, text]) => new Option(text, value)));
field("target").onchange = () => {
  chosenTarget = lastTarget = field("target").value;
};

export function clearTargets(): void {
  field("target").replaceChildren();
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
}

export function columnOptions(): { types: Map<string, ColumnChoice> } {
  const isUsable = ([name, type]: [string, ColumnChoice]): boolean =>
    type !== "ignore" || name !== field("target").value;
  return { types: new Map([...types].filter(isUsable)) };
}

export function trainOptions(): TrainOptions {
  const model = field("model").value as keyof typeof MODEL_NAMES;
  return {
    target: field("target").value,
    ...(model === "binned" ? { model: "naive", numeric: model } : { model }),
    label: renames(field("label").value),
    ...columnOptions(),
    ...reading.options,
  };
}

export function foldOptions(): Pick<ValidateOptions, "folds" | "seed"> {
  const given = ["folds", "seed"].filter((name) => field(name).value !== "");
  return Object.fromEntries(given.map((name) => [name, Number(field(name).value)]));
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
