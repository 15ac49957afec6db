// The library's entries. To add one, list it here and give package.json its `targets`, as a test checks.

const SOURCES = {
  index: "index",
  io: "io/index",
  workflows: "workflows/index",
  threads: "threads/index",
  report: "report/index",
  sql: "targets/sql/index",
  onnx: "targets/onnx/index",
  js: "targets/js/index",
};

export const ENTRIES = Object.entries(SOURCES).map(([name, path]) => {
  const subpath = name === "index" ? "." : `./${name}`;
  const esm = `./dist/esm/${name}.js`;
  return {
    name,
    subpath,
    specifier: `bayesfold${subpath.slice(1)}`,
    source: `src/${path}.ts`,
    declarations: `types/${path}`,
    // TypeScript finds the declarations beside each file.
    targets: {
      workerd: `./dist/workerd/${name}.js`,
      // Bundlers and Node can require ES modules, and so need only one copy of the library.
      module: esm,
      "module-sync": esm,
      require: `./dist/cjs/${name}.js`,
      default: esm,
    },
  };
});
