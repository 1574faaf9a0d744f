import type { JSX } from "preact";
import { HowItWorks } from "../../ui/HowItWorks";

const FORMULA = `affinity = 0.9 × mean cosine with the reviewer's three nearest papers + 0.1 × cosine along the themes
by meaning: 0.8 × that + 0.2 × mean cosine with the three papers nearest in meaning
maximise Σ (affinity + weight × bid) over the assigned pairs, within all constraints`;

export function Method(): JSX.Element {
  return (
    <HowItWorks formula={FORMULA}>
      <p>
        The match model compares each submission with each reviewer's papers: by the words and word pairs they
        share, rare ones counting most, and by broad themes. Only the three nearest papers count, so nobody
        wins by publishing a lot. An affinity shows that the topics fit, not that the reviewer will judge
        well.
      </p>
      <p>
        The assignment is a minimum-cost flow: no other that keeps the constraints has a higher total, unless
        some reviewers must be kept apart. Fair mode first trades reviewers to lift the submissions with the
        weakest panels. An expert is at least three tenths of the way from the usual affinity of a stranger to
        that of a reviewer for a paper of their own.
      </p>
    </HowItWorks>
  );
}
