import type { Inspection } from "bayesfold/workflows";
import { byId, make } from "../dom.js";
import type { Preview } from "../worker/jobs.js";

const MOST_COLUMNS = 50;
const MOST_CHARACTERS = 80;

export function showFirstRows({ firstRows = [] }: Inspection): void {
  const header = Object.keys(firstRows[0] ?? {});
  const rows = firstRows.map((row) => header.map((name) => row[name]));
  byId("preview").replaceChildren(previewTable({ header, rows }, "The first rows"));
}

function short(text: string): string {
  return text.length > MOST_CHARACTERS ? `${text.slice(0, MOST_CHARACTERS).toWellFormed()}…` : text;
}

/** Numbers are set to the right, so that one which was read as a word stands out. */
export function previewTable({ header, rows }: Preview, label: string): HTMLElement {
  const cell = (value: Preview["rows"][number][number]): HTMLElement =>
    value === null
      ? make("td", { className: "gap" }, "missing")
      : make("td", { className: typeof value === "number" ? "figure" : "" }, make("bdi", {}, short(String(value))));
  const heading = (name: string, j: number): HTMLElement =>
    make("th", { className: rows.some((row) => typeof row[j] === "number") ? "figure" : "" }, make("bdi", {}, name));
  const body = make("tbody", {}, ...rows.map((row) => make("tr", {}, ...row.slice(0, MOST_COLUMNS).map(cell))));
  const table = make(
    "table",
    {},
    make("thead", {}, make("tr", {}, ...header.slice(0, MOST_COLUMNS).map(heading))),
    body,
  );
  return make("div", { className: "preview", tabIndex: 0, role: "group", ariaLabel: label }, table);
}
