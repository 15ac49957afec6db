export type { DialectName } from "../export/sql/dialects.js";
