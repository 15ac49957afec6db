import { expect, test } from "vitest";
import { inOrder } from "../../src/report/escape.js";
import { shortNames } from "../../src/report/names.js";
import { factLines, tableLines } from "../../src/report/text/layout.js";
import { generator, times } from "../support/data.js";

const styles = { bold: String, dim: String };
const marked = (text) => text.replaceAll("\u2068", "<").replaceAll("\u2069", ">");

test("shortened names fit, and differ where the names do", () => {
  const { below } = generator(1);
  for (let round = 0; round < 200; round++) {
    const names = times(1 + below(40), () =>
      times(below(8), () => ["customer ", "a", "😀", "complaints"][below(4)]).join(""),
    );
    const most = 8 + below(16);
    const short = shortNames(names, most);
    expect(Math.max(...short.map((name) => Array.from(name).length))).toBeLessThanOrEqual(most);
    expect(short.map((name) => short.indexOf(name))).toEqual(names.map((name) => names.indexOf(name)));
  }
});

test("a terminal's table keeps the part of a long name that tells it apart", () => {
  const rows = ["billing", "refunds"].map((topic) => [`${"Customer complaint ".repeat(5)}${topic}`, "1"]);
  const [, ...lines] = tableLines([["Class", "Rows"], ...rows], "lr", styles);
  expect(lines).toEqual([expect.stringMatching(/^Customer.*billing +1$/), expect.stringMatching(/refunds +1$/)]);
});

test.each([
  ['column "סוג 2", 3 classes', 'column "<סוג 2>", 3 classes'],
  ['"a", גיל, "b"', '"a", <גיל>, "b"'],
  ["خدمة العملاء.csv, 60 rows", "<خدمة العملاء>.csv, 60 rows"],
  ["\u2068כן, לא\u2069: 5", "<כן, לא>: 5"],
  ["\u2069\u202eplain", "plain"],
])("right-to-left names are isolated in %s", (line, expected) => {
  expect(marked(inOrder(line))).toBe(expected);
});

test("a terminal's lines isolate right-to-left names, and stay aligned", () => {
  const rows = [
    ["Class", "Rows"],
    ["כלב 2", "10"],
    ["cat", "5"],
  ];
  expect(tableLines(rows, "lr", styles).map(marked)).toEqual(["Class  Rows", "<כלב 2>    10", "cat       5"]);
  expect(factLines([["Target", '"סוג", 2 classes']], styles).map(marked)).toEqual(['Target  "<סוג>", 2 classes']);
});
