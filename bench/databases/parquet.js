// node bench/databases/parquet.js CSV COPIES PARQUET: that many copies of a CSV file's rows, as one Parquet file.

import { renameSync } from "node:fs";
import { DuckDBInstance } from "@duckdb/node-api";

const [csv, copies, path] = process.argv.slice(2);
const connection = await (await DuckDBInstance.create()).connect();
// Validation treats repeated rows in a way of its own, so each copy differs a little in one column.
const copy = (_, n) => `SELECT * REPLACE (x0 + ${n}e-6 AS x0) FROM read_csv('${csv}')`;
const rows = Array.from({ length: Number(copies) }, copy).join(" UNION ALL ");
await connection.run(`COPY (${rows}) TO '${path}.part' (FORMAT parquet)`);
renameSync(`${path}.part`, path);
