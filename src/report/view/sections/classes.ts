import { counted } from "../../../errors.js";
import { supportOnce } from "../../counting.js";
import { classRows } from "../../format.js";
import type { ReportData } from "../../report.js";
import { card, element, table, userText } from "../dom.js";

const MEANINGS =
  "Precision is how often a predicted class is right, and recall how much of a class is found. Higher is better, except for calibration error. A heading sorts by its column.";

/** A heading sorts the rows, and a second press reverses them. */
function sortable(holder: HTMLElement): HTMLElement {
  const body = holder.querySelector("tbody") as HTMLTableSectionElement;
  const [rows, headings] = [[...body.rows], [...holder.querySelectorAll("th")]];
  for (const [j, heading] of headings.entries()) {
    // The first column keeps the classes' usual order, and a dash is the lowest figure.
    const figures = new Map(
      rows.map((row, r) => [row, j === 0 ? r : Number(row.cells[j].textContent?.replace(/^-$/, "-1"))]),
    );
    const button = Object.assign(element("button", heading.textContent ?? ""), { type: "button" });
    button.onclick = () => {
      const sign = heading.ariaSort === "ascending" ? -1 : 1;
      for (const other of headings) other.ariaSort = null;
      heading.ariaSort = sign > 0 ? "ascending" : "descending";
      body.append(...rows.toSorted((a, b) => sign * ((figures.get(a) as number) - (figures.get(b) as number))));
    };
    heading.replaceChildren(button);
  }
  return holder;
}

export function classesSection({ allClasses, counting }: ReportData): HTMLElement {
  const [header, ...rows] = classRows(allClasses, {
    Rows: ({ rows }) => String(rows),
    ...(allClasses.some(({ rows, predictions }) => predictions > rows) && {
      Predictions: ({ predictions }) => String(predictions),
    }),
    ...(counting.weighted && { Weight: ({ support }) => supportOnce(support, counting) }),
  });
  const cells = rows.map(([label, ...figures]) => [userText(label), ...figures]);
  const section = card(
    "Classes",
    `All ${counted(rows.length, "class", "classes")}.${counting.weighted ? " The scores are weighted." : ""} ${MEANINGS}`,
    sortable(table(header, cells, [...header.keys()].slice(1))),
  );
  section.classList.add("broad", "classes");
  return section;
}
