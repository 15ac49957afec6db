import { counted } from "../../../errors.js";
import { classRows } from "../../format.js";
import type { ReportData } from "../../report.js";
import { card, table, userText } from "../dom.js";

export function classesSection({ allClasses }: ReportData): HTMLElement {
  const [header, ...rows] = classRows(allClasses);
  const cells = rows.map(([label, ...figures]) => [userText(label), ...figures]);
  const section = card(
    "Classes",
    `All ${counted(rows.length, "class", "classes")}.`,
    table(header, cells, [1, 2, 3, 4, 5, 6]),
  );
  section.classList.add("broad", "classes");
  return section;
}
