import type { JSX } from "preact";
import { Sections } from "../../ui/Sections";
import { Newcomer } from "./Newcomer";
import { TextsByStyle } from "./TextsByStyle";
import { WhatToRead } from "./WhatToRead";
import { WhomToMeet } from "./WhomToMeet";
import { WhoWorksOn } from "./WhoWorksOn";
import { WhoWrote } from "./WhoWrote";
import "./ask.css";

export function AskView(): JSX.Element {
  return (
    <Sections
      title="Ask the corpus"
      sections={[
        { id: "who", title: "Who could have written this?", View: WhoWrote },
        { id: "style", title: "Texts by style", View: TextsByStyle },
        { id: "read", title: "What to read", View: WhatToRead },
        { id: "meet", title: "Whom to meet", View: WhomToMeet },
        { id: "word", title: "Who works on…", View: WhoWorksOn },
        { id: "newcomer", title: "Place a newcomer", View: Newcomer },
      ]}
    />
  );
}
