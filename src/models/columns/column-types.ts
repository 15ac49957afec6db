/** The likelihoods that a column of a table may have, and what the cells of such a column hold. */
export const COLUMN_TYPES = {
  gaussian: { holds: "number" },
  binned: { holds: "number" },
  categorical: { holds: "categorical" },
  text: { holds: "text" },
} as const;
