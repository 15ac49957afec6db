import { pathToFileURL } from "node:url";
import { useBrowser } from "./browser.js";
import { workspace } from "./command.js";

/** A workspace, and `report`, which runs a command in it and opens the report once its charts are drawn. */
export function useReport() {
  const visit = useBrowser();
  const folder = workspace();
  async function report(args, width, options) {
    folder.succeed(...args, "--report", "report.html");
    const visited = await visit(pathToFileURL(folder.path("report.html")).href, width, options);
    await visited.page.waitForFunction(
      () => document.querySelector(".chart svg") && !document.querySelector(".chart:empty"),
    );
    return visited;
  }
  return { ...folder, report };
}

export const section = (page, title) =>
  page.locator("section", { has: page.getByRole("heading", { name: title, exact: true }) });
