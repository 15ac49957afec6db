// Results as Markdown, and their places in docs/benchmarks.md and the README.

import { readFileSync, writeFileSync } from "node:fs";
import { run } from "./processes.js";
import { WORKLOADS } from "./workloads.js";

/** The latest published results: by workload, then by contender, then by task. */
const RESULTS = "bench/results.json";

export const recorded = (path = RESULTS) => JSON.parse(readFileSync(path, "utf8"));

/** Replaces all of a workload's results, so that the times in a row come from one run. */
export function record(id, measured, path = RESULTS) {
  const results = recorded(path);
  results[id] = measured;
  writeFileSync(path, `${JSON.stringify(results, null, 2)}\n`);
}

/** One for each task that bayesfold has run, with each contender's result under its name. */
function rowsOf(results) {
  return WORKLOADS.flatMap(({ id, title, tasks, headline }) =>
    tasks
      .filter((task) => results[id]?.bayesfold[task])
      .map((task) => {
        const entries = Object.entries(results[id]).filter(([, byTask]) => byTask[task]);
        const contenders = Object.fromEntries(entries.map(([name, byTask]) => [name, byTask[task]]));
        return { title, task, isHeadline: headline?.includes(task), contenders };
      }),
  );
}

export function markdown(head, rows) {
  return [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

export function duration(seconds) {
  const [unit, size] = [
    ["s", 1],
    ["ms", 1e-3],
    ["µs", 1e-6],
  ].find(([, least]) => seconds >= least) ?? ["ns", 1e-9];
  return `${Number((seconds / size).toPrecision(3))} ${unit}`;
}

export const megabytes = (bytes) => `${Math.round(bytes / 1e6)} MB`;

export const multiple = (ratio) => `${ratio >= 10 ? Math.round(ratio) : ratio.toFixed(1)}x`;

function against({ contenders }, name) {
  if (!contenders[name]) return "";
  const { seconds } = contenders[name];
  if (seconds === undefined) return "wrong";
  return `${duration(seconds)} (${multiple(seconds / contenders.bayesfold.seconds)})`;
}

export function speedTables(results) {
  const rows = rowsOf(results);
  const main = rows.map((row, i) => [
    rows[i - 1]?.title === row.title ? "" : row.title,
    row.task,
    duration(row.contenders.bayesfold.seconds),
    against(row, "scikit-learn"),
    against(row, "reference"),
  ]);
  const others = rows.flatMap((row) =>
    Object.entries(row.contenders)
      .filter(([name]) => !["bayesfold", "scikit-learn", "reference"].includes(name))
      .map(([name, { agreement }]) => [
        `${row.title}: ${row.task}`,
        name,
        against(row, name),
        `${Number((100 * agreement).toFixed(2))}%`,
      ]),
  );
  return [
    markdown(["Work", "Task", "bayesfold", "scikit-learn", "Reference backend"], main),
    markdown(["Work", "Peer", "Time", "Same answers"], others),
  ].join("\n\n");
}

export function publish(section, text, path = "docs/benchmarks.md") {
  const between = new RegExp(`(?<=<!-- ${section} -->\n)[^]*(?=<!-- /${section} -->)`);
  writeFileSync(
    path,
    readFileSync(path, "utf8").replace(between, () => `${text}\n`),
  );
  run("npx", ["biome", "format", "--write", path]);
}

export async function publishSpeed() {
  const results = recorded();
  const bars = rowsOf(results)
    .filter(({ contenders }) => contenders["scikit-learn"]?.seconds)
    .map(({ title, task, isHeadline, contenders: { bayesfold, "scikit-learn": peer } }) => ({
      name: `${title}: ${task}`,
      isHeadline,
      seconds: bayesfold.seconds,
      ratio: peer.seconds / bayesfold.seconds,
    }));
  const headlines = bars
    .filter(({ isHeadline }) => isHeadline)
    .map(({ name, seconds, ratio }) => [name, duration(seconds), multiple(ratio)]);
  publish("speed", speedTables(results));
  publish("speed", markdown(["Work, on one thread", "bayesfold", "Against scikit-learn"], headlines), "README.md");
  await drawChart(bars);
}

async function drawChart(bars) {
  const { barX, plot, ruleX, text } = await import("@observablehq/plot");
  const { document } = (await import("linkedom")).parseHTML("<html></html>");
  const chart = plot({
    document,
    width: 820,
    marginLeft: 350,
    marginRight: 50,
    marginBottom: 40,
    x: { type: "log", label: "Times faster than scikit-learn", ticks: [1, 10, 100, 1000], tickFormat: "d", grid: true },
    y: { domain: bars.map(({ name }) => name), label: null, tickSize: 0 },
    marks: [
      barX(bars, { y: "name", x1: 1, x2: "ratio", fill: ({ ratio }) => (ratio < 1 ? "#d9622b" : "#3451c6") }),
      text(bars, {
        y: "name",
        x: ({ ratio }) => Math.max(1, ratio),
        text: ({ ratio }) => multiple(ratio),
        textAnchor: "start",
        dx: 4,
      }),
      ruleX([1]),
    ],
  });
  chart.setAttribute("style", "background: white; color: #1b2133; font-size: 12px");
  chart.setAttribute("xmlns", "http://www.w3.org/2000/svg");
  writeFileSync("docs/images/speed.svg", `${chart.outerHTML}\n`);
}
