import "./reviewers.css";
import type { JSX } from "preact";
import { parameter } from "../../runtime/address";
import { CORPUS, type Destination, useDestinations } from "../../runtime/files/destinations";
import { useAnswer } from "../../runtime/useAnswer";
import { whole } from "../../ui/format";
import { Sections } from "../../ui/Sections";
import { CommitteeStep } from "./CommitteeStep";
import { ConstraintsStep } from "./ConstraintsStep";
import { AmbiguousFile } from "./cautions";
import { ManuscriptView } from "./ManuscriptView";
import { openManuscript } from "./manuscript";
import { ResultStep } from "./ResultStep";
import { SubmissionsStep } from "./SubmissionsStep";
import { addConstraints, addReviewers, addSubmissions } from "./state";

const SUBMISSIONS: Destination[] = [{ action: "add as submissions", take: addSubmissions }];
const MANUSCRIPT: Destination[] = [{ action: "find its reviewers", take: openManuscript }];
const BY_PART = new Map([
  ["submissions", SUBMISSIONS],
  ["manuscript", MANUSCRIPT],
]);
/** Submissions are confidential, and the corpus goes into a shared page. So nothing joins it unasked. */
const ANY: Destination[] = [
  ...SUBMISSIONS,
  { action: "add to the committee", take: (files) => files.forEach(addReviewers) },
  { action: "read as conflicts", take: (files) => addConstraints("conflicts", files) },
  { action: "read as bids", take: (files) => addConstraints("bids", files) },
  CORPUS,
];

export function ReviewersView(): JSX.Element {
  useDestinations(BY_PART.get(parameter("part") ?? "") ?? ANY, ANY);
  const overview = useAnswer("reviewOverview", []).value;
  const tally = (count = 0): string => (count > 0 ? ` (${whole(count)})` : "");
  return (
    <>
      <AmbiguousFile />
      <Sections
        title="Assign reviewers"
        sections={[
          { id: "committee", title: `1. Committee${tally(overview?.reviewers)}`, View: CommitteeStep },
          {
            id: "submissions",
            title: `2. Submissions${tally(overview?.submissions)}`,
            View: SubmissionsStep,
          },
          { id: "constraints", title: "3. Constraints", View: ConstraintsStep },
          { id: "result", title: "4. Result", View: ResultStep },
          { id: "manuscript", title: "For one manuscript", View: ManuscriptView },
        ]}
      />
    </>
  );
}
