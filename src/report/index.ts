export { createReport, type Report, type ReportOptions } from "./report.js";
export { renderReport } from "./view/render.js";
