// A row that the user types, with its probabilities and their explanation.

import type { Label, Model } from "bayesfold";
import { byId, make, meter } from "./dom.js";
import type { ColumnSummary, Summary } from "./jobs.js";

const MOST_FIELDS = 100;
const MOST_BARS = 6;

export function showTrial(model: Model, summary: Summary, features: readonly string[]): void {
  const firstRow = Object.fromEntries(features.map((name) => [name, summary.firstRow[name]]));
  const fields = summary.columns
    .filter(({ name }) => Object.hasOwn(firstRow, name))
    .slice(0, MOST_FIELDS)
    .map((column) => ({ ...column, input: inputFor(column, firstRow[column.name]) }));

  function update(): void {
    const typed = fields.map(({ name, type, input: { value } }) => {
      const text = value.trim();
      return [name, text === "" ? null : type === "number" && Number.isFinite(Number(text)) ? Number(text) : text];
    });
    try {
      byId("verdict").replaceChildren(...verdict(model, { ...firstRow, ...Object.fromEntries(typed) }));
    } catch (error) {
      byId("verdict").replaceChildren(make("p", { className: "invalid" }, (error as Error).message));
    }
  }

  const form = byId("row");
  form.replaceChildren(
    ...fields.map(({ name, type, input }) => make("label", { className: type === "text" ? "full" : "" }, name, input)),
  );
  form.oninput = update;
  form.onsubmit = (event) => event.preventDefault();
  update();
}

function inputFor({ type, values }: ColumnSummary, first: Label | null): HTMLInputElement | HTMLSelectElement {
  const value = String(first ?? "");
  if (type !== "categorical" || values.length > 50) return make("input", { value });
  const choices = new Set(["", value, ...values.map(String)]);
  return make(
    "select",
    {},
    ...Array.from(choices, (choice) => new Option(choice || "(missing)", choice, false, choice === value)),
  );
}

function verdict(model: Model, row: object): HTMLElement[] {
  const probabilities = model.predictProbaOne(row);
  const { predicted, classes, features } = model.explain(row);
  const ranked = [...classes.keys()].sort((a, b) => probabilities[b] - probabilities[a]);
  const [winner, rival = winner] = ranked;
  const reasons = features
    .flatMap((feature) => feature.words ?? feature)
    .filter(({ skipped }) => !skipped)
    .map(({ name, contributions }) => ({ name, odds: contributions[winner] - contributions[rival] }))
    .sort((a, b) => Math.abs(b.odds) - Math.abs(a.odds))
    .slice(0, MOST_BARS);
  const strongest = Math.abs(reasons[0]?.odds) || 1;
  return [
    make("h3", {}, String(predicted)),
    ...ranked
      .slice(0, MOST_BARS)
      .map((c) => meter(String(classes[c]), probabilities[c], `${(100 * probabilities[c]).toFixed(1)}%`)),
    make(
      "h3",
      {},
      reasons.length > 0 ? `Why not ${classes[rival]}, in log odds` : "With nothing to go on, these are the priors",
    ),
    ...reasons.map(({ name, odds }) => meter(name, odds / strongest, `${odds > 0 ? "+" : ""}${odds.toFixed(2)}`)),
  ];
}
