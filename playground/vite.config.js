export default {
  base: "./",
  // The build for Node needs its Buffer.
  resolve: { alias: { "csv-stringify/sync": "csv-stringify/browser/esm/sync" } },
  worker: { format: "es" },
  build: { outDir: "../build/playground", emptyOutDir: true, chunkSizeWarningLimit: 600 },
};
