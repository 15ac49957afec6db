// The links and headings of Markdown pages.

import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** The page's text without its blocks of code, where `#` and `](` are not Markdown. */
const proseOf = (page) => readFileSync(page, "utf8").replace(/^```.*?^```/gms, "");

/** The file, and any anchor, that each of the page's relative links and images points to. */
export function linksOf(page) {
  return Array.from(proseOf(page).matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]+))?\)/g), ([, target, anchor]) => ({
    file: target ? join(dirname(page), target) : page,
    anchor,
  }));
}

/** The anchors that GitHub gives the page's headings. */
export function anchorsOf(page) {
  return Array.from(proseOf(page).matchAll(/^#+ (.*)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}
