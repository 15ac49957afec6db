import { applyThreshold, currentModel, openFile, refresh } from "./analysis.js";
import { byId, download, onPick } from "./dom.js";
import { MODEL_FILE } from "./panels/commands.js";
import { showRace } from "./panels/laps.js";
import { hideProblem, showProblem } from "./panels/notices.js";
import { openSecondFile } from "./panels/scoring.js";
import { form, reading } from "./settings/settings.js";
import { setThreshold, type Threshold } from "./settings/threshold.js";
import { cancel, run } from "./worker/runner.js";

const EXAMPLES = import.meta.glob<string>("../examples/data/*.csv", { query: "?raw", import: "default" });

const examples = byId("examples").querySelectorAll("button");

function open(file: File, example?: string): void {
  for (const button of examples) button.ariaPressed = String(button.value === example);
  openSecondFile();
  openFile(file);
}

async function openExample(name: string): Promise<void> {
  const text = await EXAMPLES[`../examples/data/${name}.csv`]();
  reading.clear();
  open(new File([text], `${name}.csv`), name);
}

async function downloadModel(): Promise<void> {
  const model = await currentModel();
  if (model) download(MODEL_FILE, new Blob([model], { type: "application/json" }));
}

async function downloadModule(): Promise<void> {
  const model = await currentModel();
  if (model) download("model.js", new Blob([await run("toModule", model)], { type: "text/javascript" }));
}

function drop({ target, dataTransfer }: DragEvent): void {
  const file = dataTransfer?.files[0];
  if (file) (byId("scoring").contains(target as Node) ? openSecondFile : open)(file);
}

addEventListener("submit", (event) => event.preventDefault());
form.onchange = refresh;
onPick(byId("file"), open);
for (const button of examples) button.onclick = () => openExample(button.value);
byId("download").onclick = downloadModel;
byId("download-module").onclick = () => downloadModule().catch((error) => showProblem(error, form));
byId("again").onclick = refresh;
byId("report").addEventListener("threshold", (event) => applyThreshold((event as CustomEvent<Threshold>).detail));
byId("clear-threshold").onclick = () => {
  setThreshold();
  refresh();
};
addEventListener("keydown", ({ key }) => key === "Escape" && cancel());
byId("race").onclick = () => showRace().catch((error) => showProblem(error, form));
byId("cancel").onclick = () => cancel();
byId("dismiss").onclick = hideProblem;
for (const type of ["dragover", "dragleave", "drop"] as const) {
  addEventListener(type, (event) => {
    event.preventDefault();
    document.body.classList.toggle("dragging", type === "dragover");
    if (type === "drop") drop(event);
  });
}

openExample("penguins");
