import type { TrainingSource } from "../io/columns/names.js";
import { advice, type Message, option } from "../messages.js";
import type { AnyModel } from "../models/estimator.js";
import { isRecord } from "../options.js";

/** Whether `minCount` or `maxFeatures` can leave out terms, in all of a model's text columns or in one. */
export function limitsTerms({ spec: { settings } }: AnyModel): boolean {
  const places = [settings, ...Object.values(settings.columns ?? {})];
  return places.some((place) => isRecord(place) && (place.minCount || place.maxFeatures));
}

/** The model without the terms that its limits leave out. Its source records that, so that `merge` can refuse it. */
export function pruned(whole: AnyModel): { model: AnyModel; warnings: Message[] } {
  if (!limitsTerms(whole)) {
    const limits = advice`${option("minCount")} or ${option("maxFeatures")}`;
    return {
      model: whole,
      warnings: [advice`${option("prune")} changes nothing in a model trained without ${limits}.`],
    };
  }
  const model = whole.prune();
  model.source &&= { ...(model.source as TrainingSource), pruned: true } satisfies TrainingSource;
  return { model, warnings: [] };
}
