import type { JSX } from "preact";
import type { Criterion } from "../../engine/types";
import { HowItWorks } from "../../ui/HowItWorks";

const METHODS: Record<Criterion, { formula: string; text: string }> = {
  subject: {
    formula: `weight of a term = count / (count + 0.6) × rarity
score(author) = w · features + Σⱼ vⱼ · max(0, uⱼ · features + bⱼ)`,
    text: "The match model compares the text's words and word pairs with every paper. From that it measures each author: how close their work is as a whole, how close their nearest papers are, whether they share rare terms or only the broad subject, how well their co-authors fit, and whether they were active in the text's year, if you give one. A fit by subject shows that someone writes on such things, and says less about who wrote these words.",
  },
  style: {
    formula: `rate(feature) = √(its uses / the number of words)
score(author) = (1 − m) × ridge classifier + m × Cosine Delta`,
    text: "Writers choose their subject, but hardly notice how often they write “upon”, or put a comma before “and”. Style is measured by up to 4,000 words, punctuation marks and pairs of them that many texts of the corpus use. Names and quotation marks are left out. A classifier learns which of these tell the authors apart, and the corpus decides how much Cosine Delta is mixed in.",
  },
  delta: {
    formula: `rate(word) = √(its share of the text)
z(word) = (its rate − the authors' mean rate) / its standard deviation
score(author) = cosine of the text's z and the mean z of the author's texts`,
    text: "Cosine Delta looks only at the corpus's 200 commonest words, and asks whose habits lean the same way as the text's. It can be worked out by hand, which suits teaching. Among many authors, Style is right more often.",
  },
};

export function HowAttributionWorks({ by }: { by: Criterion }): JSX.Element {
  const { formula, text } = METHODS[by];
  return (
    <HowItWorks formula={formula}>
      <p>{text}</p>
      <p>
        A score alone does not say whether the author is in the corpus at all. So Byline holds out whole texts
        of your corpus, cuts them to several lengths and asks who wrote them. In a third of these trials the
        author is held out too. A candidate's chance is how often such a candidate turned out to be an author.
        Nobody is named unless nine in ten such names were right.
      </p>
    </HowItWorks>
  );
}
