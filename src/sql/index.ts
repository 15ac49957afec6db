export type { DialectName } from "../export/sql/dialects.js";
export { type ToSqlOptions, toSql } from "../export/sql/to-sql.js";
