// Kernels take pointers and lengths, and never allocate. src/engine/kernels.ts holds each one's contract.

export { locateBins, locateCodes } from "./categories";
export { addCounts, entriesWithin, gatherEntries, scoreCounts } from "./counts";
export { countLines, splitRecords } from "./delimited";
export { addMoments, addMomentsWithGaps, scoreGaussian } from "./gaussian";
export { argMax, fillRows, normalize } from "./rows";

/** The first byte that callers may use. Constant tables lie below it. */
export function heapBase(): usize {
  return __heap_base;
}
