// The three models of a text, for TextNB and for the text columns of NaiveBayes.

import { bernoulli } from "../counts/bernoulli.js";
import { complement } from "../counts/complement.js";
import { multinomial } from "../counts/multinomial.js";
import { wordsTerm } from "./term.js";

export type TextModel = "multinomial" | "complement" | "bernoulli";

const LIKELIHOODS = { multinomial, complement: (alpha: number) => complement(alpha, false), bernoulli };

/** @internal */
export const TEXT_MODELS = /* @__PURE__ */ Object.keys(LIKELIHOODS) as TextModel[];

/** @internal */
export function textModelTerm(
  model: TextModel,
  settings: Parameters<typeof wordsTerm>[0] & { readonly alpha: number },
): ReturnType<typeof wordsTerm> {
  return wordsTerm({ ...settings, presence: model === "bernoulli" }, LIKELIHOODS[model](settings.alpha));
}
