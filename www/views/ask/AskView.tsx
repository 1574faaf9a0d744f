import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { ask, isTrained, version } from "../../state/project";
import { Sections } from "../parts/Sections";
import { Newcomer } from "./Newcomer";
import { WhatToRead } from "./WhatToRead";
import { WhomToMeet } from "./WhomToMeet";
import { WhoWorksOn } from "./WhoWorksOn";
import { WhoWrote } from "./WhoWrote";
import "./ask.css";

export function AskView(): JSX.Element {
  useEffect(() => {
    // The index is built while the user types. If that fails, so will their question, which then says why.
    if (isTrained("match")) ask("prepareMatch").catch(() => {});
  }, [version.value]);
  return (
    <Sections
      title="Ask the corpus"
      sections={[
        { id: "who", title: "Who could have written this?", View: WhoWrote },
        { id: "read", title: "What to read", View: WhatToRead },
        { id: "meet", title: "Whom to meet", View: WhomToMeet },
        { id: "word", title: "Who works on…", View: WhoWorksOn },
        { id: "newcomer", title: "Place a newcomer", View: Newcomer },
      ]}
    />
  );
}
