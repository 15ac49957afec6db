export default {
  base: "./",
  worker: { format: "es" },
  build: { outDir: "../build/playground", emptyOutDir: true, chunkSizeWarningLimit: 600 },
};
