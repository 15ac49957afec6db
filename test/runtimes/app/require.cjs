import("./use.js")
  .then(({ use }) => use(require("bayesfold"), require("bayesfold/io")))
  .then((result) => console.log(JSON.stringify(result)));
