import { defineConfig } from "vitest/config";

const project = (name, include, env = {}) => ({
  extends: true,
  test: { name, include, env: { BACKEND: "wasm", ...env } },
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
      project("reference", library, { BACKEND: "reference" }),
      // These run what is built in dist/.
      project("built", ["test/{cli,copies,docs,threads}/*.test.js"]),
      project("sql", ["test/sql/*.test.js"]),
      ...["chromium", "firefox"].map((name) => project(name, ["test/browser/*.test.js"], { BROWSER_UNDER_TEST: name })),
      project("js", ["test/js/*.test.js"]),
      project("onnx", ["test/onnx/*.test.js"]),
      project("package", ["test/package/*.test.js"]),
      project("runtimes", ["test/runtimes/*.test.js"]),
    ],
  },
});
