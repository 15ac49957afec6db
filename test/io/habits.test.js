// Files as other programs write them, and sources that misbehave.

import { PassThrough } from "node:stream";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { readTable } from "../../src/io/index.js";
import { evaluate, train } from "../../src/workflows/index.js";
import { times } from "../support/data.js";
import { bytesOf, caught, chunked, contentsOf, read } from "../support/files.js";

const lines = (count, line) => times(count, (r) => `${line(r)}\n`).join("");
const plain = `x,y\n${lines(8, (r) => `${r}.5,${"ab"[r % 2]}`)}`;

test.each([
  [",0,1,2", (r) => `${r},${r}.5,7,${r % 2}`],
  [",0,1,2", (r) => `${40 - 3 * r},${r}.5,7,${r % 2}`],
  [",0", (r) => `${r},${r}.5`],
])("pandas' %s is a header", async (header, row) => {
  const table = await read(`${header}\n${lines(8, row)}`);
  expect([table.rows, table.types[0], table.names.slice(1)]).toEqual([8, "identifier", header.split(",").slice(1)]);
});

test.each([
  ['"x" "y"', (r) => `"Mazda RX${r}" ${r}.5 "a"`],
  ["x\ty", (r) => `gene${r}\t${r}.5\ta`],
  ['"x","y"', (r) => `"gene${r}",${r}.5,"a"`],
  ["row.names,x,y", (r) => `${3 * r + 1},${r}.5,a`],
  ["row.names,x,y", (r) => `gene${r},${r}.5,a`],
])("R's row names under %j are identifiers", async (header, row) => {
  const table = await read(`${header}\n${lines(8, row)}`);
  expect([table.rows, table.names.slice(1), table.types]).toEqual([
    8,
    ["x", "y"],
    ["identifier", "number", "categorical"],
  ]);
});

test("skipped lines get a warning if they look like data, and not if they are a title", async () => {
  const table = `x,z,y\n${lines(9, (r) => `${r},${r}.5,a`)}`;
  const above = lines(5, (r) => `${r},b`);
  expect((await read(above + table)).source.notes).toEqual([expect.stringContaining("`skipLines: 5`")]);
  expect((await read(above + table, { skipLines: 5 })).source.notes).toEqual([]);
  expect((await read(`Prices, by shop\n# 1, 2\n${table}`)).source.notes).toEqual([]);
});

test("an escape comes before a quote or itself, in quoted cells only", async () => {
  const cells = ['a "red", ripe', '5"', '"', "C:\\", "two\nlines\\", "plain"];
  const content = `x,y\n${cells.map((cell) => `"${cell.replace(/["\\]/g, "\\$&")}",a\\b\n`).join("")}`;
  expect((await caught(read(content))).remedies).toContainEqual({ option: "escape", value: "\\" });
  expect(contentsOf(await read(content, { escape: "\\" })).columns).toEqual([cells, cells.map(() => "a\\b")]);
});

describe("gzip of several members", () => {
  const members = [plain.slice(0, 13), "", plain.slice(13)].map((part) => gzipSync(part));
  const archive = Buffer.concat([...members, Buffer.alloc(9)]);

  test.each([1, members[0].length, 4096])("reads whole in chunks of %i", async (size) => {
    expect(contentsOf(await readTable(chunked(archive, size)))).toEqual(contentsOf(await read(plain)));
  });

  test.each([
    ["is cut off", archive.subarray(0, -12)],
    ["has the wrong checksum", archive.map((byte, at) => (at === archive.length - 15 ? ~byte : byte))],
  ])("is refused if the last %s", async (_, bytes) => {
    expect(await caught(read(bytes))).toFailWith("INVALID_FILE", /cut off or damaged/);
  });
});

test.each([
  ["latin-1", "windows-1252", [0xe9], "é"],
  ["cp932", "shift_jis", [0x82, 0xa0], "あ"],
  ["utf-8-sig", "utf-8", [0xc3, 0xa9], "é"],
  ["euc_kr", "euc-kr", [0xb0, 0xa1], "가"],
])("the encoding %s is refused with a list that has %s", async (given, encoding, bytes, text) => {
  const content = Uint8Array.from([...bytesOf("x,y\n1,"), ...bytes]);
  expect(await caught(read(content, { encoding: given }))).toFailWith(
    "INVALID_OPTION",
    new RegExp(`"${given}".* ${encoding},`),
  );
  expect((await read(content, { encoding })).column("y")).toEqual([text]);
});

test("no other type is suggested for a column that a model or a weight needs as numbers", async () => {
  const { model } = await train(bytesOf(plain));
  const faulty = `${plain}n/k,a\n`;
  expect((await caught(evaluate(model, bytesOf(faulty)))).remedies).toEqual([{ option: "na" }]);
  expect((await evaluate(model, bytesOf(faulty), { na: ["n/k"] })).dataset.rows).toBe(9);
  const weighted = bytesOf(faulty.replaceAll(",", ",z,"));
  expect((await caught(train(weighted, { weight: "x" }))).remedies).toEqual([{ option: "na" }]);
});

describe.each([
  ["text", bytesOf(plain)],
  ["gzip", gzipSync(plain)],
])("a signal stops %s that has stalled", (_, start) => {
  async function expectStopped(source) {
    const controller = new AbortController();
    const reason = new Error("Stop.");
    const onProgress = () => setTimeout(() => controller.abort(reason));
    expect(await caught(readTable(source, { signal: controller.signal, onProgress }))).toBe(reason);
  }

  test("in a web stream, which is cancelled", async () => {
    let cancelled = false;
    await expectStopped(
      new ReadableStream({ start: (queue) => queue.enqueue(start), cancel: () => (cancelled = true) }),
    );
    expect(cancelled).toBe(true);
  });

  test("in a Node stream, which is destroyed", async () => {
    const stream = new PassThrough();
    stream.write(start);
    await expectStopped(stream);
    expect(stream.destroyed).toBe(true);
  });

  test("in a generator", async () => {
    async function* stalls() {
      yield start;
      await new Promise(() => {});
    }
    await expectStopped(stalls());
  });
});
