import { classRows } from "../../format.js";
import type { ReportData } from "../../report.js";
import { card, table } from "../dom.js";

export function classesSection({ classes }: ReportData): HTMLElement {
  const [header, ...rows] = classRows(classes);
  const section = card("Classes", undefined, table(header, rows, [1, 2, 3, 4, 5, 6]));
  section.classList.add("broad");
  return section;
}
