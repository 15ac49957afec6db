export type { DialectName } from "./dialects/dialects.js";
export { type ToSqlOptions, toSql } from "./export/to-sql.js";
export { fitSql } from "./fit.js";
export type { Query } from "./source/query.js";
export type { FitSqlOptions } from "./source/relation.js";
export { type CrossValidateSqlOptions, crossValidateSql } from "./validation/cross-validate.js";
