import { dot, line, plot, ruleY, text } from "@observablehq/plot";
import { counted } from "../../../errors.js";
import { describeBlend, describeOptions, fixed, METRIC_NAMES } from "../../format.js";
import type { ReportData } from "../../report.js";
import { STYLE, tickLabel } from "../axes.js";
import { type Child, card, chart, element, leftOut, table } from "../dom.js";
import { COLOURS } from "../style.js";

const MOST_RANKED = 5;

export function tuningSection({ tuning }: ReportData): Child {
  if (!tuning) return undefined;
  const { results, scoring, nestedScore, blend, flags } = tuning;
  const remedy = nestedScore === undefined ? "Pass --nested for an unbiased one." : "Quote the nested one above.";
  const ranking = results
    .slice(0, MOST_RANKED)
    .map(({ params, score }, rank) => [
      rank === 0 ? element("b.winner", "Winner") : String(rank + 1),
      describeOptions(params),
      fixed(score),
    ]);
  const curves = tunedSettings(results).map((name) =>
    chart(`${METRIC_NAMES[scoring]} against ${name}`, (width) => tuningChart(tuning, name, width)),
  );
  return card(
    "Tuning",
    `This page shows the best of ${counted(results.length, "candidate")}. The same folds chose it, so its score is optimistic. ${remedy}`,
    blend && element("p", describeBlend(blend, fixed)),
    element(
      "div.panels",
      ...curves,
      element(
        "div",
        table(["Rank", "Settings", METRIC_NAMES[scoring]], ranking, [2]),
        leftOut(results.length - ranking.length, "candidate"),
        element("p.note.aside", "The winner's flags, for cv and train:"),
        element("pre.flags", element("kbd", flags)),
      ),
    ),
  );
}

type Results = NonNullable<ReportData["tuning"]>["results"];

/** The numeric settings that were varied, each with the candidates that have it. */
function tunedSettings(results: Results): string[] {
  const names = new Set(results.flatMap(({ params }) => Object.keys(params)));
  const valuesOf = (name: string): Set<unknown> =>
    new Set(results.map(({ params }) => Reflect.get(params, name)).filter((value) => typeof value === "number"));
  const most = Math.max(...Array.from(names, (name) => valuesOf(name).size));
  return [...names].filter((name) => valuesOf(name).size >= Math.max(2, Math.min(3, most)));
}

/** The score against one setting, with a line for each combination of the others. */
function tuningChart(
  { results, scoring, bestScore }: NonNullable<ReportData["tuning"]>,
  name: string,
  width: number,
): Element {
  const points = results
    .map(({ params, score }, rank) => {
      const { [name]: value, ...others } = params as Record<string, number>;
      return { value, score, rank, others: describeOptions(others) };
    })
    .filter(({ value }) => value !== undefined)
    .sort((a, b) => a.value - b.value);
  const values = [...new Set(points.map(({ value }) => value))];
  const winner = points.filter(({ rank }) => rank === 0);
  const position = { x: "value", y: "score" };
  const every = Math.ceil((45 * values.length) / width);
  return plot({
    width,
    height: 250,
    marginTop: 28,
    marginLeft: 48,
    marginBottom: 38,
    style: STYLE,
    x: {
      type: "point",
      domain: values,
      label: name,
      tickFormat: tickLabel,
      ticks: values.filter((_, i) => i % every === 0),
    },
    y: { label: METRIC_NAMES[scoring], grid: true, nice: true, ticks: 5 },
    color: { legend: points[0].others !== "" },
    marks: [
      ruleY([bestScore], { stroke: COLOURS.muted, strokeDasharray: "4 4" }),
      line(points, { ...position, stroke: "others" }),
      dot(points, {
        ...position,
        fill: "others",
        title: ({ value, others, score }) => `${name} ${value}${others && `, ${others}`}: ${fixed(score)}`,
      }),
      dot(winner, { ...position, r: 7, stroke: COLOURS.text, strokeWidth: 2 }),
      text(winner, {
        ...position,
        text: () => "Winner",
        dy: -15,
        fill: COLOURS.text,
        stroke: COLOURS.card,
        strokeWidth: 4,
      }),
    ],
  });
}
