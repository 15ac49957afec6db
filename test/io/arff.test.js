import fc from "fast-check";
import { expect, test } from "vitest";
import { caught, contentsOf, read } from "../support/files.js";
import { survivesDamage } from "../support/fuzz.js";

const header = `% It's a comment
@RELATION 'two words'
@Attribute 'fruit size'\tREAL % in cm
@attribute code{2, 1,'a, b', NA, '?'}
@attribute note string
@attribute day date "yyyy-MM-dd HH:mm"
@DATA
`;
const rows = `1.5, 1, '007', "2020-01-02 03:04"
% between
?,'a, b','12',?
-2e1\tNA 13 ? % after
{1 '?', 2 14}, {1}
{}
`;

test.each(["\n", "\r\n", "\r"])(
  "dense and sparse rows take their declared types, with line ends of %j",
  async (end) => {
    expect(contentsOf(await read((header + rows).replaceAll("\n", end)))).toEqual({
      names: ["fruit size", "code", "note", "day"],
      types: ["number", "categorical", "categorical", "date"],
      columns: [
        [1.5, null, -20, 0, 0],
        ["1", "a, b", "NA", "?", "2"],
        ["007", "12", "13", "14", null],
        ["2020-01-02T03:04:00.000Z", null, null, null, null],
      ],
    });
  },
);

test("numbers stay words where they are declared so, even below very long comments", async () => {
  const top = `${"% notes\n".repeat(2e5)}@relation r\n@attribute a {1,2}\n@attribute b string\n@data\n`;
  expect((await read(`${top}1,5\n2,6\n1,7\n`)).types).toEqual(["categorical", "categorical"]);
  expect(await caught(read(`${top}3,5\n`))).toFailWith("INVALID_FILE", /line 200005, column "a"/);
});

test("an id that starts to repeat far down is noticed", async () => {
  const ids = Array.from({ length: 4e4 }, (_, r) => (r < 1e4 ? r : r % 2));
  const content = `@relation r\n@attribute id integer\n@data\n${ids.join("\n")}`;
  expect(await caught(read(content))).toFailWith("INVALID_FILE", /column "id"/);
});

test.each([
  ["an undeclared value", `${header}1,3,x,?`, /line 8, column "code": "3" is not among/],
  ["a word for a number", `${header}0x10,1,x,?`, /"0x10" is not a finite number/],
  ["a short row", `${header}1,,x,?`, /3 values.*4 attributes/],
  ["an open quote", `${header}1,1,'x,?`, /never closed/],
  ["a negative weight", `${header}1,1,x,?,{-2}`, /"-2" is no weight/],
  ["a sparse row's weight that is a word", `${header}{0 1}, {heavy}`, /"heavy" is no weight/],
  ["an index past the last", `${header}{4 1}`, /0 to 3/],
  ["an index twice", `${header}{0 1, 0 2}`, /twice/],
  ["a sparse row that is cut off", `${header}{0 1, 1`, /sparse row/],
  ["a relational attribute", "@relation r\n@attribute bag relational\n", /"bag" is relational/],
  ["an attribute's weight", "@relation r\n@attribute a numeric {2}\n", /weight/],
  ["no rows", header, /no data rows/],
])("refuses %s", async (_, content, pattern) => {
  expect(await caught(read(content))).toFailWith("INVALID_FILE", pattern);
});

test("any text comes back from its quotes", () => {
  const text = fc.string({ unit: fc.constantFrom(..."a'\"\\%{},? \n\té") }).map((middle) => `<${middle}>`);
  const quote = (value) => `'${value.replace(/['\\]/g, "\\$&").replaceAll("\n", "\\n").replaceAll("\t", "\\t")}'`;
  return fc.assert(
    fc.asyncProperty(fc.array(text, { minLength: 1 }), async (values) => {
      const table = await read(`@relation r\n@attribute a string\n@data\n${values.map(quote).join("\n")}`);
      expect(table.column("a")).toEqual(values);
    }),
  );
});

test("a damaged file is read or refused", () => survivesDamage(header + rows, "{},'\"\\%?@ \n\r1"));
