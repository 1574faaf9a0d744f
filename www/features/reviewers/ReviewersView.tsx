import "./reviewers.css";
import type { JSX } from "preact";
import { useAnswer } from "../../runtime/useAnswer";
import { whole } from "../../ui/format";
import { Sections } from "../../ui/Sections";
import { CommitteeStep } from "./CommitteeStep";
import { ConstraintsStep } from "./ConstraintsStep";
import { ResultStep } from "./ResultStep";
import { SubmissionsStep } from "./SubmissionsStep";

export function ReviewersView(): JSX.Element {
  const overview = useAnswer("reviewOverview", []).value;
  const tally = (count = 0): string => (count > 0 ? ` (${whole(count)})` : "");
  return (
    <Sections
      title="Assign reviewers"
      sections={[
        { id: "committee", title: `1. Committee${tally(overview?.reviewers)}`, View: CommitteeStep },
        { id: "submissions", title: `2. Submissions${tally(overview?.submissions)}`, View: SubmissionsStep },
        { id: "constraints", title: "3. Constraints", View: ConstraintsStep },
        { id: "result", title: "4. Result", View: ResultStep },
      ]}
    />
  );
}
