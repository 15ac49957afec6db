/** Imports an ES module from its source, by way of UTF-8 as from a file. */
export const importSource = (source) => import(`data:text/javascript;base64,${Buffer.from(source).toString("base64")}`);

/** Texts that mean something to HTML, JavaScript, UTF-8 or a terminal. */
export const AWKWARD_TEXTS = [
  "</script>",
  "<!--<script>",
  "a\u2028b\u2029\n",
  "*/",
  "__proto__",
  "constructor",
  "\ud800",
  "\udc00",
  "\"'`\\$&",
  "\0\u001b\u009b\u202e",
];
