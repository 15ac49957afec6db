// One feature: its name, what is drawn of it, and what could not be.

import type { Feature, FeatureView, Profile, Series, WordsView } from "../../workflows/profile/profile.js";
import { fixed } from "../format.js";
import { heatKey, WHOLE_NAME } from "./axes.js";
import { type Child, chart, element, leftOut, userText } from "./dom.js";
import { colourOf, sharesChart, spreadChart } from "./feature-charts.js";

type Rows = Series<unknown>["rows"];

const WHAT_IS_DRAWN: Record<FeatureView["kind"], string> = {
  percentiles: "median, middle half and middle 90%",
  moments: "mean ± 1 deviation",
  shares: "share of each class",
  words: "words that set each class apart",
};

const ROW_NAMES: Record<Rows, string> = { training: "Training rows", evaluated: "Evaluated rows" };

export function columnTitle(name: string): HTMLElement {
  return userText(/^\d+$/.test(name) ? `Column ${name}` : name);
}

export function featurePanel({ name, bits, drifted, view }: Feature, profile: Profile): HTMLElement {
  const compared = profile.of === "evaluated";
  const measure = bits === undefined ? [] : [`${fixed(bits)} bits${view.kind === "words" ? " out of fold" : ""}`];
  return element(
    view.kind === "words" ? "div.feature.words" : "div.feature",
    element("h3", columnTitle(name)),
    element("p.note", [...measure, WHAT_IS_DRAWN[view.kind]].join("; ")),
    drifted && element("p.note", "This column says less, and is drawn because it has drifted."),
    ...(view.kind === "words" ? wordLists(view, profile) : charts(name, view, profile)),
    view.kind === "shares" && heatKey("of the class"),
    view.kind === "shares" && inFull(view.values),
    compared && view.series.length === 1 && element("p.note", "The model keeps no distribution of this column."),
  );
}

function charts(name: string, view: Exclude<FeatureView, WordsView>, { classes, of }: Profile): Child[] {
  const compared = of === "evaluated";
  const absent = (series: Series<unknown>): Child => withoutValues(series, classes, compared);
  if (view.kind === "shares") {
    return view.series.flatMap((series, s) => [
      compared && element("p.rows", ROW_NAMES[series.rows]),
      chart(`${name} in each class of the ${series.rows} rows`, (width) => sharesChart(view, s, classes, width)),
      absent(series),
    ]);
  }
  return [
    compared && element("p.rows", ...view.series.map(({ rows }) => keyFor(rows))),
    chart(`${name} in each class`, (width) => spreadChart(view, classes, width)),
    ...view.series.map(absent),
  ];
}

/** The values that an axis may have shortened, in its order. */
function inFull(values: readonly string[]): Child {
  const items = values.filter(({ length }) => length > WHOLE_NAME).map((value) => element("li", userText(value)));
  return items.length > 0 && element("ul.note.in-full", ...items);
}

function keyFor(rows: Rows): HTMLElement {
  const swatch = element("i");
  swatch.style.background = colourOf(rows);
  return element("span", swatch, ROW_NAMES[rows]);
}

function withoutValues({ rows, byClass }: Series<unknown>, classes: readonly string[], compared: boolean): Child {
  const names = classes.filter((_, c) => byClass[c] === null);
  const start = compared ? `No values in the ${rows} rows: ` : "No values: ";
  return names.length > 0 && element("p.note.absent", start, ...listed(names), ".");
}

function listed(texts: readonly string[]): Child[] {
  return texts.flatMap((text, i) => [i > 0 && ", ", userText(text)]);
}

function wordLists({ classes, series }: WordsView, { of, classCount }: Profile): Child[] {
  const line = ({ rows, byClass }: WordsView["series"][number], c: number): HTMLElement => {
    const words = byClass[c];
    const why = words
      ? "No word that recurs is commoner here than in the other classes."
      : "It has no words in this column.";
    return element(
      "dd",
      of === "evaluated" && element("span.note", `${ROW_NAMES[rows]}: `),
      ...(words?.length ? listed(words) : [element("span.note", why)]),
    );
  };
  const entries = classes.map((label, c) =>
    element("div", element("dt", userText(label)), ...series.map((each) => line(each, c))),
  );
  return [element("dl", ...entries), leftOut(classCount - classes.length, "class", "classes")];
}
