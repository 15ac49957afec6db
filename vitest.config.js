import { defineConfig } from "vitest/config";

const project = (name, include, backend = "wasm") => ({
  extends: true,
  test: { name, include, env: { BACKEND: backend } },
});
const library = ["test/{engine,models,validation,io,workflows,report}/*.test.js"];

export default defineConfig({
  test: {
    expect: { requireAssertions: true },
    setupFiles: ["test/support/setup.js"],
    maxWorkers: "100%",
    testTimeout: 120_000,
    hookTimeout: 180_000,
    projects: [
      project("wasm", library),
      project("reference", library, "reference"),
      // These run what is built in dist/.
      project("built", ["test/{cli,copies,docs,threads}/*.test.js"]),
      project("browser", ["test/browser/*.test.js"]),
      project("package", ["test/package/*.test.js"]),
      project("runtimes", ["test/runtimes/*.test.js"]),
    ],
  },
});
