import { counted } from "../../../errors.js";
import { supportOnce } from "../../counting.js";
import { classRows } from "../../format.js";
import type { ReportData } from "../../report.js";
import { card, table, userText } from "../dom.js";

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
    `All ${counted(rows.length, "class", "classes")}.${counting.weighted ? " The scores are weighted." : ""}`,
    table(header, cells, [...header.keys()].slice(1)),
  );
  section.classList.add("broad", "classes");
  return section;
}
