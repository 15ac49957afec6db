/** The blend goes on without a statistic by class that could pass this many numbers. */
export const BLEND_BUDGET = 2 ** 22;
