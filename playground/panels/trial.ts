// A row that the user types. It is read and predicted as a file of one record.

import { type Label, loadModel, type Model } from "bayesfold";
import { type PredictOptions, predict } from "bayesfold/workflows";
import { counted } from "../../src/errors.js";
import { LAYOUT_OPTIONS } from "../../src/io/options.js";
import { knownCategories } from "../../src/models/columns/readings.js";
import type { AnyModel } from "../../src/models/estimator.js";
import { namesIn, pick } from "../../src/option-table.js";
import { byId, make } from "../dom.js";
import { asControl } from "../settings/controls.js";
import type { Reading } from "../settings/reading.js";
import { form as settings } from "../settings/settings.js";
import type { Trained } from "../worker/jobs.js";
import { run } from "../worker/runner.js";
import { explained, warningItems } from "./notices.js";
import { verdict } from "./verdict.js";

const MOST_FIELDS = 2000;
/** Past this, a category is typed. */
const MOST_CHOICES = 2000;

type Input = HTMLInputElement | HTMLSelectElement;

/** What the user has typed or chosen, by column. It outlasts any change but that of the file. */
const edits = new Map<string, string>();

export function forgetTyped(): void {
  edits.clear();
}

export function clearTrial(): void {
  show("", [], []);
}

/** Every column that the model uses has a field, or else there is no row to try. */
export async function showTrial({ model: text, dataset }: Trained, file: File, reading: Reading): Promise<void> {
  const features = dataset.features.filter(({ type }) => type !== "unread");
  const width = dataset.sparseColumns ?? features.length;
  if (dataset.sparseColumns !== undefined || width > MOST_FIELDS) {
    show(`A row of these ${counted(width, "column")} cannot be typed. Score a file instead.`, [], []);
    return;
  }
  const first = await run("firstRow", text, file, { ...reading, keep: features.map(({ name }) => name) });
  const model = loadModel(text);
  // The shared code is typed by the source, whose models show more than the package declares.
  const categories = knownCategories((model as unknown as AnyModel).fitted);
  const notation = notationOf(dataset.read, reading);
  const inputs = new Map(
    features.map(({ name }) => [
      name,
      inputFor(edits.get(name) ?? written(first[name], notation), categories.get(name)),
    ]),
  );
  const labels = features.map(({ name, type }) =>
    make("label", { className: type === "text" ? "full" : "" }, name, inputs.get(name) as Input),
  );
  const hint = `${edits.size > 0 ? "Your row" : "The file's first row"}, in ${counted(width, "field")}. Change any, or empty it.`;
  const typed = (): string =>
    JSON.stringify(Object.fromEntries(Array.from(inputs, ([name, { value }]) => [name, value || null])));
  show(hint, labels, await judge(model, typed(), notation));
  byId("row").oninput = async ({ target }) => {
    for (const [name, input] of inputs) if (input === target) edits.set(name, input.value);
    const record = typed();
    const nodes = await judge(model, record, notation);
    if (record === typed()) byId("verdict").replaceChildren(...nodes);
  };
}

function show(hint: string, fields: HTMLElement[], result: HTMLElement[]): void {
  byId("trial-hint").textContent = hint;
  byId("row").replaceChildren(...fields);
  byId("verdict").replaceChildren(...result);
}

/** Where a format has nulls of its own, marks such as NA are words unless the user listed them. */
function notationOf(read: Trained["dataset"]["read"], given: Reading): PredictOptions {
  const names = namesIn(LAYOUT_OPTIONS, "saved").filter((name) => !LAYOUT_OPTIONS[name].perFile);
  const na = read.format === "delimited" || read.format === "xlsx" ? read.na : given.na;
  return { ...pick(read as Reading, names), na };
}

function written(cell: Label | null | undefined, { decimal = "." }: PredictOptions): string {
  return typeof cell === "number" ? String(cell).replace(".", decimal) : String(cell ?? "");
}

function inputFor(value: string, categories?: readonly Label[]): Input {
  // A field of one line would join the words on either side of a line break.
  if (!categories || categories.length > MOST_CHOICES) return make("input", { value: value.replace(/[\r\n]+/g, " ") });
  const sorted = categories.map(String).sort(new Intl.Collator("en", { numeric: true }).compare);
  const choices = new Set(["", ...sorted, value]);
  return make(
    "select",
    {},
    ...Array.from(choices, (choice) => new Option(choice || "(missing)", choice, false, choice === value)),
  );
}

async function judge(model: Model, record: string, notation: PredictOptions): Promise<HTMLElement[]> {
  try {
    const predictions = predict(model, new Blob([record]), {
      ...notation,
      name: "Your row,",
      proba: true,
      wording: asControl,
    });
    const nodes: HTMLElement[] = [];
    for await (const batch of predictions) nodes.push(...verdict(batch));
    return [...nodes, make("ul", { className: "warnings" }, ...warningItems(predictions.warnings))];
  } catch (error) {
    return [make("p", { className: "invalid" }, ...explained(error as Error, settings))];
  }
}
