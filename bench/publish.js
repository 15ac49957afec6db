// Results as Markdown, and their places in docs/benchmarks.md.

import { readFileSync, writeFileSync } from "node:fs";
import { run } from "./processes.js";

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

const multiple = (ratio) => `${ratio >= 10 ? Math.round(ratio) : ratio.toFixed(1)}x`;

function against(row, name) {
  if (!row[name]) return "";
  const { seconds } = row[name];
  if (seconds === undefined) return "wrong";
  return `${duration(seconds)} (${multiple(seconds / row.bayesfold.seconds)})`;
}

export function speedTables(rows) {
  const main = rows.map((row, i) => [
    rows[i - 1]?.title === row.title ? "" : row.title,
    row.task,
    duration(row.bayesfold.seconds),
    against(row, "scikit-learn"),
    against(row, "reference"),
  ]);
  const others = rows.flatMap(({ title, task, reference: _, "scikit-learn": __, bayesfold, ...peers }) =>
    Object.entries(peers).map(([name, result]) => [
      `${title}: ${task}`,
      name,
      against({ bayesfold, [name]: result }, name),
      `${Number((100 * result.agreement).toFixed(2))}%`,
    ]),
  );
  return [
    markdown(["Work", "Task", "bayesfold", "scikit-learn", "Reference backend"], main),
    markdown(["Work", "Peer", "Time", "Same answers"], others),
  ].join("\n\n");
}

export function publish(section, text) {
  const path = "docs/benchmarks.md";
  const between = new RegExp(`(?<=<!-- ${section} -->\n)[^]*(?=<!-- /${section} -->)`);
  writeFileSync(
    path,
    readFileSync(path, "utf8").replace(between, () => `${text}\n`),
  );
  run("npx", ["biome", "format", "--write", path]);
}

export async function publishSpeed(rows) {
  publish("speed", speedTables(rows));
  const { barX, plot, ruleX, text } = await import("@observablehq/plot");
  const { document } = (await import("linkedom")).parseHTML("<html></html>");
  const bars = rows
    .filter((row) => row["scikit-learn"]?.seconds)
    .map((row) => ({ name: `${row.title}: ${row.task}`, ratio: row["scikit-learn"].seconds / row.bayesfold.seconds }));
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
