import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readTable } from "../../src/io/index.js";

const bytes = (text) => Buffer.from(text, "latin1");

test.each([
  ["a PNG image", readFileSync("docs/images/report.png")],
  ["a JPEG image", bytes("\xff\xd8\xff\xe0\0\x10JFIF\0\x01")],
  ["a PDF document", bytes("%PDF-1.7\n1 0 obj\n")],
  ["an SQLite database", bytes("SQLite format 3\0\x10\0\x01\x01")],
  ["not text", bytes("\0asm\x01\0\0\0\x01\x04")],
])("a file that is %s is not taken for UTF-16", async (what, content) => {
  const error = await readTable(content).catch((error) => error);
  expect(error.message).toContain(`is ${what}`);
  expect(error.message).not.toContain("UTF-16");
});

test("UTF-16 is still named, though two of its zeros may meet", async () => {
  await expect(readTable(Buffer.from("a,b\nx\u0100,1\n", "utf16le"))).rejects.toThrow(/utf-16le/);
});
