// Files whose error or warning suggests options. `flags` is how the command's message words them, and `cure` is what a
// user who follows it would pass to readTable, where the message leaves a value open.

import { times } from "./data.js";

const numbers = (cell, name = "x") => `${name},y\n${times(40, (r) => `${r},${"ab"[r % 2]}\n`).join("")}${cell},a\n`;
const words = (line, separator = ",") =>
  `x,y\n${times(40, (r) => `${"pq"[r % 2]},${"abc"[r % 3]}\n`).join("")}`.replaceAll(",", separator) + line;
const retype = { option: "types", value: { x: "categorical" } };

export const FAULTS = [
  {
    name: "a stray word",
    content: numbers("n/k"),
    remedies: [{ option: "na" }, retype],
    flags: "list it under --na with any other marks for a gap, or pass --type x=categorical.",
    cure: { na: ["n/k"] },
  },
  {
    name: "a stray word in JSON",
    content: `${times(40, (r) => `{"x":${r},"y":"${"ab"[r % 2]}"}\n`).join("")}{"x":"n/k","y":"a"}\n`,
    remedies: [{ option: "na" }, retype],
    flags: "or pass --type x=categorical.",
    cure: { na: ["n/k"] },
  },
  {
    name: "a stray word under a name with a space",
    content: numbers("n/k", "unit price"),
    remedies: [{ option: "na" }, { option: "types", value: { "unit price": "categorical" } }],
    flags: 'or pass --type "unit price"=categorical.',
  },
  {
    name: "an infinity",
    content: numbers("inf"),
    remedies: [{ option: "na" }],
    flags: "List it under --na.",
    cure: { na: ["inf"] },
  },
  {
    name: "an overflow",
    content: numbers("1e999"),
    remedies: [retype],
    flags: "Fix the cell, or pass --type x=categorical.",
  },
  {
    name: "an ambiguous number",
    content: numbers('"1,234"'),
    remedies: [
      { option: "thousands", value: "," },
      { option: "decimal", value: "," },
    ],
    flags: 'Pass --thousands "," if it means 1234, or --decimal ",".',
  },
  {
    name: "an ambiguous number among fractions",
    content: `${numbers("1.5")}"1,234",b\n`,
    remedies: [{ option: "thousands", value: "," }],
    flags: 'Pass --thousands "," if it means 1234, or fix the cell.',
  },
  {
    name: "a quote after a backslash",
    content: words('"say \\"p\\"",a\n'),
    remedies: [
      { option: "quotes", value: false },
      { option: "escape", value: "\\" },
    ],
    flags: "stands for a quote, pass --escape",
  },
  {
    name: "big-endian UTF-16",
    content: Buffer.from(words(""), "utf16le").swap16(),
    remedies: [{ option: "encoding", value: "utf-16be" }],
    flags: "If it is UTF-16, pass --encoding utf-16be.",
  },
  {
    name: "a sum of money",
    content: numbers("$5"),
    remedies: [retype],
    flags: "as the column's other numbers are written, or pass --type x=categorical.",
  },
  {
    name: "a number in another notation",
    content: numbers("1.234.567"),
    remedies: [{ option: "decimal" }, { option: "thousands" }, retype],
    flags: "Set --decimal and --thousands, or pass --type x=categorical.",
    cure: { decimal: ",", thousands: "." },
  },
  {
    name: "an unclosed quote",
    content: words('"p,a\n'),
    remedies: [{ option: "quotes", value: false }],
    flags: "or pass --no-quotes if quotes are only text.",
  },
  {
    name: "a misplaced quote",
    content: words('"p"q,a\n'),
    remedies: [{ option: "quotes", value: false }],
    flags: "for a quote inside it, or pass --no-quotes.",
  },
  {
    name: "a quoted tab where quotes seem to be text",
    content: words('5" disk\ta\n"p\tq"\ta\n', "\t"),
    remedies: [{ option: "separator" }, { option: "quotes", value: true }, { option: "skipBadRows", value: true }],
    flags: "or set --separator. If quotes enclose cells, pass --quotes.",
  },
  {
    name: "one row",
    content: "a,b\n",
    remedies: [{ option: "header", value: false }],
    flags: "If its one row is data, pass --no-header.",
  },
  {
    name: "Windows' encoding",
    content: Buffer.from(words("é,a\n"), "latin1"),
    remedies: [{ option: "encoding" }],
    flags: "Name its encoding with --encoding, such as",
    cure: { encoding: "windows-1252" },
  },
  {
    name: "Windows' encoding, far down",
    content: Buffer.from(words(`${"p,a\n".repeat(3e5)}é,a\n`), "latin1"),
    remedies: [{ option: "encoding" }],
    flags: "Name its encoding with --encoding, such as",
    cure: { encoding: "windows-1252" },
  },
  {
    name: "UTF-16",
    content: Buffer.from(words(""), "utf16le"),
    remedies: [{ option: "encoding", value: "utf-16le" }],
    flags: "If it is UTF-16, pass --encoding utf-16le.",
  },
];

export const DOUBTS = [
  {
    name: "dots that may mark thousands",
    content: `x\ty\n${times(20, (r) => `${["567", "1.200", "8.997"][r % 3]}\t${"ab"[r % 2]}\n`).join("")}`,
    options: 'If its dot marks thousands, pass `thousands: "."`.',
    flags: 'If its dot marks thousands, pass --thousands ".".',
  },
  {
    name: "numbers that come late among words",
    content: `x,y\n${"none,a\n".repeat(5e4)}${times(300, (r) => `${r}.5,b\n`).join("")}`,
    options: "If its words mark gaps, list them under `na`.",
    flags: "If its words mark gaps, list them under --na.",
  },
];
