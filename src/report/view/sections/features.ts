import { counted } from "../../../errors.js";
import type { Profile } from "../../../workflows/profile/profile.js";
import { fixed } from "../../format.js";
import type { ReportData } from "../../report.js";
import { type Child, card, element, leftOut, userText } from "../dom.js";
import { columnTitle, featurePanel } from "../feature-panel.js";

export function featuresSection({ features: profile, modelName = "the model" }: ReportData): Child {
  if (!profile || profile.columnCount === 0) return undefined;
  const { of, features, classes, classCount, columnCount, ranking, unmeasured } = profile;
  const undrawn = ranking.length > 0 ? Math.max(0, columnCount - features.length) : 0;
  return card(
    of === "model" ? "Features" : "Most telling features",
    methodOf(profile),
    of === "evaluated" &&
      element("p.note", "The training rows are those that ", userText(modelName), " learned from, as it keeps them."),
    ranking.length > 0 && rankingList(profile),
    leftOut(columnCount - (ranking.length || features.length), "column"),
    unmeasured > 0 &&
      element(
        "p.note",
        `Of those, ${counted(unmeasured, "sparse column")} had no value, or came too late to be measured.`,
      ),
    element("div.panels", ...features.map((feature) => featurePanel(feature, profile))),
    undrawn > 0 && element("p.note.left-out", `${features.length} of ${counted(columnCount, "column")} are drawn.`),
    features.some(({ view }) => view.kind !== "words") && leftOut(classCount - classes.length, "class", "classes"),
  );
}

function methodOf({ of, rows }: Profile): string {
  if (of === "model") {
    return "The model's first columns, in their own order. To rank them takes the rows: give createReport the table.";
  }
  const measured = counted(rows, of === "evaluated" ? "evaluated row" : "row");
  return `What each column alone says of the class, in bits beyond chance, measured on ${measured}.`;
}

function rankingList({ ranking }: Profile): HTMLElement {
  const items = ranking.map(({ name, bits }) => {
    const bar = element("span");
    bar.style.width = `${(100 * bits) / ranking[0].bits || 0}%`;
    return element("li.bar", columnTitle(name), element("span.number", fixed(bits)), element("div.track", bar));
  });
  return element("ol.ranking", ...items);
}
