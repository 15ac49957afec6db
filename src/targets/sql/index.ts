export type { DialectName } from "./export/dialects.js";
export { type ToSqlOptions, toSql } from "./export/to-sql.js";
export { fitSql } from "./fit.js";
export type { Query } from "./query.js";
export type { FitSqlOptions } from "./relation.js";
export { type CrossValidateSqlOptions, crossValidateSql } from "./validation/cross-validate.js";
