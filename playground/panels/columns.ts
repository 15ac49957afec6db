// What became of each column, and the controls that change it.

import type { Inspection, TrainResult } from "bayesfold/workflows";
import { counted } from "../../src/errors.js";
import { describeSource } from "../../src/report/format.js";
import { byId, make } from "../dom.js";
import { type ColumnChoice, choiceFor, TYPE_NAMES } from "../settings/controls.js";
import { types } from "../settings/settings.js";

type Dataset = TrainResult["dataset"];

interface Entry {
  readonly name: string;
  /** Nothing, while it is not known. */
  readonly type: ColumnChoice | undefined;
  readonly note: string;
}

const MOST_LISTED = 200;

const search = byId<HTMLInputElement>("search");
let entries: readonly Entry[] = [];

search.oninput = list;
search.onchange = (event) => event.stopPropagation();

/** `inspection` has no rows if only the start could be read. Once there is a model, its `dataset` has the last word. */
export function showColumns(inspection?: Inspection, dataset?: Dataset): void {
  byId("summary").textContent = inspection ? describe(inspection) : "No columns have been read.";
  entries = inspection ? entriesOf(inspection, dataset) : [];
  search.hidden = entries.length <= MOST_LISTED;
  list();
}

function describe({ name, rows, names, sparse, read }: Inspection): string {
  const width = counted(sparse?.columns ?? names.length, "column");
  return `${name}: ${rows > 0 ? `${counted(rows, "row")} and ${width}` : width}; ${describeSource(read)}`;
}

function entriesOf({ names, columns }: Inspection, dataset?: Dataset): Entry[] {
  const summaries = new Map(columns.map((column) => [column.name, column]));
  const used = new Map(dataset?.features.map(({ name, type }) => [name, choiceFor(type)]));
  for (const name of dataset?.identifiers ?? []) used.set(name, "ignore");
  return Array.from(new Set([...names, ...summaries.keys()]), (name) => {
    const summary = summaries.get(name);
    const read = choiceFor(summary?.type);
    const type = used.get(name) ?? types.get(name) ?? read;
    if (name !== dataset?.target) return { name, type, note: valuesIn(summary) };
    return { name, type: type === "number" ? type : "categorical", note: "the target" };
  });
}

function valuesIn(summary: Inspection["columns"][number] | undefined): string {
  if (summary?.type === null) return "no values";
  if (summary?.type === "date") return `${summary.first} to ${summary.last}`;
  return summary?.type === "number" ? `${summary.min} to ${summary.max}` : (summary?.examples?.join(", ") ?? "");
}

/** The keyboard stays on its column. */
function list(): void {
  const wanted = search.hidden ? "" : search.value.toLowerCase();
  const found = entries.filter(({ name }) => name.toLowerCase().includes(wanted));
  const controls = found.slice(0, MOST_LISTED).map(controlFor);
  const more = found.length - controls.length;
  if (more > 0) controls.push(make("p", { className: "hint" }, `and ${more} more, which the search will find`));
  const focused = document.activeElement?.ariaLabel;
  byId("columns").replaceChildren(...controls);
  for (const select of byId("columns").querySelectorAll("select")) {
    if (select.ariaLabel === focused) select.focus({ preventScroll: true });
  }
}

function controlFor({ name, type, note }: Entry): HTMLElement {
  const options = Object.entries(TYPE_NAMES).map(([value, text]) => new Option(text, value, false, value === type));
  const select = make("select", { ariaLabel: `Type of ${name}` }, new Option("decide", ""), ...options);
  select.onchange = () => (select.value ? types.set(name, select.value as ColumnChoice) : types.delete(name));
  return make("label", {}, make("span", {}, make("bdi", {}, name), make("small", {}, note.slice(0, 80))), select);
}
