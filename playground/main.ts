import { loadModel } from "bayesfold";
import { renderReport } from "bayesfold/report";
import { columnControls, describe, likelyTarget } from "./columns.js";
import { byId, make, meter } from "./dom.js";
import type { ColumnType, Settings, Source } from "./jobs.js";
import { cancel, run, showProblem } from "./runner.js";
import { showTrial } from "./trial.js";

const EXAMPLES = import.meta.glob<string>("../examples/data/*.csv", { query: "?raw", import: "default" });

const form = byId<HTMLFormElement>("settings");
const field = (name: string): HTMLInputElement => form.elements.namedItem(name) as HTMLInputElement;

let file: File | undefined;
let filesOpened = 0;
/** The types that the user has chosen, and the columns that the controls were built for. */
const types = new Map<string, ColumnType>();
let listed: string | undefined;
let saved: string | undefined;

function sourceOf(chosen: File): Source {
  const [sheet, encoding, na, header, decimal] = ["sheet", "encoding", "na", "header", "decimal"].map(
    (name) => field(name).value || undefined,
  );
  const options: Source["options"] = {
    sheet,
    encoding,
    na: na?.split(","),
    header: header ? header === "yes" : undefined,
    decimal: decimal as "." | "," | undefined,
    // Leaving a column out needs no second reading.
    types: Object.fromEntries(
      [...types].flatMap(([name, type]) => (type === "identifier" ? [] : [[name, type] as const])),
    ),
  };
  return { key: JSON.stringify([filesOpened, options]), file: chosen, options };
}

function settingsFor(columns: readonly string[]): Settings {
  const target = field("target").value;
  const model = field("model").value;
  return {
    target,
    ignore: columns.filter((name) => name !== target && types.get(name) === "identifier"),
    ...(model === "binned" ? { numeric: model } : { model: model as Settings["model"] }),
    folds: field("folds").valueAsNumber,
    seed: field("seed").valueAsNumber,
  };
}

function showResults(model: string | undefined): void {
  saved = model;
  byId("report").classList.toggle("stale", !model);
  byId("trial").hidden = !model;
  byId<HTMLButtonElement>("download").disabled = !model;
}

async function refresh(): Promise<void> {
  if (!file) return;
  showResults(undefined);
  const source = sourceOf(file);
  const summary = await run("read", source);
  if (!summary) return;
  const { columns } = summary;
  byId("summary").textContent = describe(file.name, summary);
  const layout = JSON.stringify([filesOpened, columns.map(({ name }) => name)]);
  if (layout !== listed) {
    listed = layout;
    const target = likelyTarget(summary);
    field("target").replaceChildren(...columns.map(({ name }) => new Option(name, name, false, name === target)));
    byId("columns").replaceChildren(...columnControls(columns, (name, type) => types.set(name, type)));
  }

  const outcome = await run("validate", source, settingsFor(columns.map(({ name }) => name)));
  if (!outcome) return;
  byId("report").replaceChildren(renderReport(outcome.report));
  showResults(outcome.model);
  // Sparse rows have no named cells to type in.
  if (summary.sparseColumns === undefined) showTrial(loadModel(outcome.model), summary, outcome.features);
  else byId("trial").hidden = true;
}

function openFile(chosen: File | undefined, example?: string): void {
  if (!chosen) return;
  file = chosen;
  filesOpened++;
  types.clear();
  form.reset();
  for (const node of [byId("summary"), byId("columns"), field("target")]) node.replaceChildren();
  for (const button of byId("examples").querySelectorAll("button"))
    button.ariaPressed = String(button.value === example);
  refresh();
}

async function openExample(name: string): Promise<void> {
  openFile(new File([await EXAMPLES[`../examples/data/${name}.csv`]()], `${name}.csv`), name);
}

function download(): void {
  const href = URL.createObjectURL(new Blob([saved ?? ""], { type: "application/json" }));
  make("a", { href, download: "model.json" }).click();
  URL.revokeObjectURL(href);
}

async function race(): Promise<void> {
  const laps = (await run("race")) ?? [];
  const rows = laps.flatMap(({ task, wasm, reference }) => {
    const slower = Math.max(wasm, reference);
    return [
      make("h3", {}, `${task}: ${(reference / wasm).toFixed(1)} times as fast`),
      meter("Wasm SIMD", wasm / slower, `${wasm.toFixed(0)} ms`),
      meter("JavaScript", -reference / slower, `${reference.toFixed(0)} ms`),
    ];
  });
  byId("laps").replaceChildren(...rows);
}

form.onsubmit = (event) => event.preventDefault();
form.onchange = ({ target }) => {
  const picker = byId<HTMLInputElement>("file");
  if (target === field("header")) types.clear();
  return target === picker ? openFile(picker.files?.[0]) : refresh();
};
for (const button of byId("examples").querySelectorAll("button")) button.onclick = () => openExample(button.value);
byId("download").onclick = download;
byId("race").onclick = race;
byId("cancel").onclick = cancel;
byId("dismiss").onclick = () => showProblem();
for (const type of ["dragover", "dragleave", "drop"] as const) {
  addEventListener(type, (event) => {
    event.preventDefault();
    document.body.classList.toggle("dragging", type === "dragover");
    if (type === "drop") openFile(event.dataTransfer?.files[0]);
  });
}

openExample("penguins");
