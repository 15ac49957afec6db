// Numbers with a currency, a percent sign or a unit, and whole numbers that are codes.

import { tableFromArrays } from "apache-arrow";
import { describe, expect, test } from "vitest";
import { loadModel } from "../../src/index.js";
import { CellReader } from "../../src/io/columns/cells.js";
import { train } from "../../src/workflows/index.js";
import { generator, times } from "../support/data.js";
import { caught, read } from "../support/files.js";

const FORMATS = {
  csv: (name, cells) => `${name},y\n${cells.map((cell, r) => `"${cell}",${"ab"[r % 2]}\n`).join("")}`,
  json: (name, cells) => JSON.stringify(cells.map((cell, r) => ({ [name]: cell, y: "ab"[r % 2] }))),
  arff: (name, cells) =>
    `@relation r\n@attribute ${name} ${typeof cells[0] === "number" ? "real" : "string"}\n@data\n"${cells.join('"\n"')}"\n`,
  arrow: (name, cells) => tableFromArrays({ [name]: cells }),
};
const open = (format, cells, options, name = "x") => read(FORMATS[format](name, cells), { header: true, ...options });

describe.each(Object.keys(FORMATS))("in %s", (format) => {
  test.each([
    [
      ["$1,433.20", "-$5", "$-6", "($12.00)", "$ (3.50)", "$ -", "7", "NA"],
      [1433.2, -5, -6, -12, -3.5, 0, 7, null],
    ],
    [
      ["$1,433", "$20", "$7"],
      [1433, 20, 7],
    ],
    [
      ["8.04%", "-0.07 %", "(5%)", "0", "1e2%"],
      [0.0804, -0.0007, -0.05, 0, 1],
    ],
    [
      ["R$ 12.50", "R$ 3.00", "-R$ 1.25"],
      [12.5, 3, -1.25],
    ],
    [
      ["CHF 1'433.20", "CHF 3.00", "4.00 CHF"],
      [1433.2, 3, 4],
    ],
    [
      ["3.5 kg", "4 kg"],
      [3.5, 4],
    ],
    [times(13, (r) => `${r} days`), times(13, (r) => r)],
    [times(60, (r) => `${r}.5 kg`), times(60, (r) => r + 0.5)],
  ])("%j are numbers", async (cells, values) => {
    expect((await open(format, cells)).column("x")).toEqual(values);
  });

  test.each([
    [["$5.00", "$6.00", "€7.00"], /"€7.00" is in "€", but the column is in "\$"/],
    [["CHF 5.00", "CHF 6.00", "EUR 7.00"], /is in "EUR", but the column is in "CHF"/],
    [["5%", "6%", "7"], /"7" has no unit, but the column is in "%"/],
    [["5", "6", "7", "8%"], /"8%" is not a plain number/],
    [["$5", "$6", "$7", "-$-8"], /"-\$-8"/],
  ])("%j are refused", async (cells, message) => {
    const error = await caught(open(format, cells, { types: { x: "number" } }));
    expect(error.message).toMatch(message);
  });

  test.each([(r) => `A${r}`, (r) => `E${r}.9`, (r) => `R${r}`, (r) => `Room ${r}`, (r) => `${r % 12} months`])(
    "codes such as %s stay words",
    async (cell) => {
      const cells = times(300, (r) => cell(r % 60));
      expect((await open(format, cells)).column("x")).toEqual(cells);
    },
  );

  test.each([
    ["zip", "categorical"],
    ["PostCode", "categorical"],
    ["store_id", "categorical"],
    ["storeID", "categorical"],
    ["paid", "number"],
    ["lines_of_code", "number"],
  ])("whole numbers that repeat under %s are %s", async (name, type) => {
    const cells = times(60, (r) => 10_000 + (r % 7));
    expect((await open(format, cells, {}, name)).types[0]).toBe(type);
  });
});

test.each(["csv", "json"])("brackets in %s are a minus with no unit too", async (format) => {
  expect((await open(format, ["(12.00)", "3.5", "(1,200.50)"])).column("x")).toEqual([-12, 3.5, -1200.5]);
});

test("the digits of amounts settle the notation, and a doubtful dot is reported", async () => {
  expect((await open("csv", ["1.433,20 €", "5,00\u00a0€"])).column("x")).toEqual([1433.2, 5]);
  expect((await open("json", ["€1.433", "€2.500"])).source.notes).toEqual([expect.stringMatching(/marks thousands/)]);
});

test("a column that is first filled late has its unit too", async () => {
  const table = await read(`x,y\n${",a\n".repeat(400_000)}5%,b\n6%,b\n7%,b\n`, { header: true });
  expect(table.column("x").slice(-3)).toEqual([0.05, 0.06, 0.07]);
});

test("postcodes that turn varied late in a file stay categories", async () => {
  const rows = times(200_000, (r) => `${r < 50_000 ? 10_000 + (r % 9) : r},a\n`);
  expect((await read(`zip,y\n${rows.join("")}`)).types[0]).toBe("categorical");
});

describe("a saved model", () => {
  const trained = async (cell) => {
    const { model } = await train(new Blob([FORMATS.csv("x", times(40, cell))]), { model: "naive" });
    return loadModel(JSON.stringify(model));
  };

  test("keeps its units, takes plain numbers, and refuses another currency", async () => {
    const model = await trained((r) => `$${r}.50`);
    expect(model.toJSON().source.units).toEqual({ x: { prefix: "$", suffix: "" } });
    for (const format of Object.keys(FORMATS)) {
      const table = await open(format, ["$2.50", "3"], { model });
      expect([table.column("x"), table.source.notes]).toEqual([[2.5, 3], []]);
      expect((await caught(open(format, ["€2.50"], { model }))).message).toMatch(
        /is in "€", but the column is in "\$"/,
      );
    }
  });

  test("warns where percentages may be on another scale", async () => {
    const [percent, plain] = [await trained((r) => `${r}.5%`), await trained((r) => `${r}.5`)];
    const notes = async (cells, model) => (await open("csv", cells, { model })).source.notes.join();
    expect(await notes(["0.08", "1"], percent)).toBe("");
    expect(await notes(["8", "9"], percent)).toMatch(/8 is read as 800%/);
    expect(await notes(["8%", "9%"], plain)).toMatch(/8% is read as 0.08/);
  });

  test("keeps its types", async () => {
    const { model } = await train(
      new Blob([
        FORMATS.csv(
          "zip",
          times(40, (r) => r % 5),
        ),
      ]),
      { types: { zip: "number" } },
    );
    expect((await open("csv", [1, 1, 2], { model }, "zip")).column("zip")).toEqual([1, 1, 2]);
  });
});

test("labels with a unit are classes as written", async () => {
  const { model } = await train(new Blob([`x,y\n${times(20, (r) => `${r}.5,${5 + (r % 2)}%\n`).join("")}`]));
  expect(model.classes).toEqual(["5%", "6%"]);
});

describe("fuzzing", () => {
  const STYLES = [
    { prefix: "$", suffix: "", decimal: ".", thousands: "," },
    { prefix: "R$", suffix: "", decimal: ",", thousands: "." },
    { prefix: "", suffix: "€", decimal: ",", thousands: " " },
    { prefix: "", suffix: "%", decimal: ".", thousands: "," },
  ];

  function amountIn({ prefix, suffix, decimal, thousands }, { below, pick }) {
    const whole = `${1 + below(9)}${times(below(12), () => below(10)).join("")}`;
    const fraction = times(below(7), () => below(10)).join("");
    const grouped = below(2) ? whole.replace(/\B(?=(\d{3})+$)/g, thousands) : whole;
    const gap = pick(["", " ", "\u00a0"]);
    const size = `${prefix && prefix + gap}${grouped}${fraction && decimal + fraction}${suffix && gap + suffix}`;
    const text = pick([size, `-${size}`, `(${size})`]);
    return { text, value: Number(`${text === size ? "" : "-"}${whole}.${fraction}0e${suffix === "%" ? -2 : 0}`) };
  }
  const readCells = (texts, { decimal, thousands }) =>
    read(`x;y\n${texts.map((text) => `${text};a\n`).join("")}`, {
      separator: ";",
      header: true,
      decimal,
      thousands,
      types: { x: "number" },
    });

  test.each(STYLES)("amounts written as %j read back exactly", async (style) => {
    const random = generator(1);
    const amounts = times(3000, () => amountIn(style, random));
    const table = await readCells(
      amounts.map(({ text }) => text),
      style,
    );
    expect(table.column("x")).toEqual(amounts.map(({ value }) => value));
  });

  test.each(STYLES)("damaged amounts in %j read in a file as they do alone, or are refused", async (style) => {
    const random = generator(2);
    const { prefix, suffix } = style;
    const reader = new CellReader({ ...style, na: [] }).under({ unit: { prefix, suffix }, needsUnit: suffix === "%" });
    const sound = times(3, (r) => `${prefix}${r + 1}${suffix}`);
    for (let i = 0; i < 500; i++) {
      const characters = [...amountIn(style, random).text];
      characters.splice(random.below(characters.length + 1), random.below(2), random.pick([..."0.,-+() e$%€", ""]));
      const text = characters.join("");
      const value = await readCells([...sound, text], style).then(
        (table) => table.column("x")[3] ?? Number.NaN,
        (error) => error.code,
      );
      expect([text, value]).toEqual([text, reader.number(text) ?? "INVALID_FILE"]);
    }
  });
});
