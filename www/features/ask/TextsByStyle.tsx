/** Every text of the corpus on a map and in a tree, by style. */
import type { JSX } from "preact";
import type { MappedText, StyleMap } from "../../engine/types";
import { type Column, DataTable } from "../../ui/DataTable";
import { counted } from "../../ui/format";
import { HowItWorks } from "../../ui/HowItWorks";
import { LongAnswer } from "./LongAnswer";
import { StyleScatter } from "./StyleScatter";
import { StyleTree } from "./StyleTree";
import { styleMap } from "./state";
import { bylineOf } from "./styleFigure";

export function TextsByStyle(): JSX.Element {
  return (
    <>
      <LongAnswer question={styleMap} args={[]} action="Arrange the texts">
        {(map) => <Figures {...map} />}
      </LongAnswer>
      <HowItWorks formula="similarity = cosine of two texts' standardised rates of the 1,000 commonest words and marks">
        <p>
          Names and the words of a subject are left out, so texts come together by their writers' habits, and
          also by period and genre. The map is drawn by t-SNE, which keeps neighbours together: long distances
          on it mean little. The tree joins the most similar groups first, by Ward's method. Neither is told
          who wrote what.
        </p>
      </HowItWorks>
    </>
  );
}

function Figures({ texts, joins, leftOut }: StyleMap): JSX.Element {
  const nearest = (text: MappedText): MappedText => texts[text.nearest] ?? text;
  const columns: Column<MappedText>[] = [
    { title: "Text", value: (text) => text.title },
    { title: "By", value: bylineOf },
    { title: "Most similar text", value: (text) => nearest(text).title },
    { title: "That is by", value: (text) => bylineOf(nearest(text)) },
    { title: "Similarity", numeric: true, value: (text) => text.similarity.toFixed(2) },
    { title: "x", value: (text) => text.place[0], show: false },
    { title: "y", value: (text) => text.place[1], show: false },
  ];
  const unsignedFirst = [...texts].sort((a, b) => Math.sign(a.authors.length) - Math.sign(b.authors.length));
  return (
    <>
      <p class="small muted">
        {counted(texts.length, "text")}, coloured by author. A diamond is a text without authors.
        {leftOut > 0 && ` There is no room for ${counted(leftOut, "shorter text")}.`}
      </p>
      <StyleScatter texts={texts} />
      <StyleTree texts={texts} joins={joins} />
      <DataTable name="Texts by style" rows={unsignedFirst} pageSize={10} columns={columns} />
    </>
  );
}
