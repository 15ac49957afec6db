// The script inside a saved report.

import { renderReport } from "./render.js";

const report = JSON.parse(document.getElementById("report")?.textContent ?? "");
document.title = `${report.title} · bayesfold`;
document.querySelector("main")?.append(renderReport(report));
