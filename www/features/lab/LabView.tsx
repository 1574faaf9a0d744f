import type { JSX } from "preact";
import { Sections } from "../../ui/Sections";
import { Evaluation } from "./Evaluation";
import { Study } from "./Study";
import "./lab.css";

export function LabView(): JSX.Element {
  return (
    <Sections
      title="The lab"
      sections={[
        { id: "scorers", title: "Compare scorers", View: Evaluation },
        { id: "lambda", title: "The λc study", View: Study },
      ]}
    />
  );
}
