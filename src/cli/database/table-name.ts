import { fail, show } from "../../errors.js";
import type { Dialect } from "../../targets/sql/dialects/dialects.js";

const MOST_PARTS = 3;

/** Lets through only a table's name as SQL writes it, so that it means the same in the user's own queries. */
export function checkTableName(dialect: Dialect, name: string): void {
  const [quote] = dialect.identifier("name");
  const part = String.raw`[\p{L}_][\p{L}\p{M}\p{N}_]*|${quote}(?:[^${quote}]|${quote}${quote})+${quote}`;
  const parts = name.match(new RegExp(part, "gu")) ?? [];
  if (parts.length === 0 || parts.length > MOST_PARTS || parts.join(".") !== name) {
    const forms = `scores, sales.scores or ${quote}May scores${quote}`;
    fail("INVALID_OPTION", `--into takes the name of a table, such as ${forms}, not ${show(name)}.`);
  }
  const { nameBytes } = dialect.limits;
  const unquoted = (part: string) => (part[0] === quote ? part.slice(1, -1).replaceAll(quote + quote, quote) : part);
  if (parts.some((part) => Buffer.byteLength(unquoted(part)) > nameBytes)) {
    fail(
      "INVALID_OPTION",
      `--into: ${dialect.title} would cut ${show(name)} to ${nameBytes} bytes. Choose a shorter name.`,
    );
  }
}
