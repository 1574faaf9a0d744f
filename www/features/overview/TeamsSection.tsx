import type { JSX } from "preact";
import { navigate } from "../../runtime/address";
import { downloadTable } from "../../runtime/files/download";
import { attempt } from "../../runtime/notices";
import { ask } from "../../runtime/project";
import { useAnswer } from "../../runtime/useAnswer";
import { Answered } from "../../ui/Answered";
import { SelectField } from "../../ui/fields";
import { counted, whole } from "../../ui/format";
import { HowItWorks } from "../../ui/HowItWorks";
import { chosenGrain } from "./address";
import { TEAMS } from "./method";
import { TableCard } from "./parts";
import { pairsTable, teamsTable } from "./tables";

const LISTED = 200;

export function TeamsSection(): JSX.Element {
  const grain = chosenGrain();
  const asked = useAnswer("teams", [grain, LISTED]);
  const pairs = useAnswer("unconnectedTeams", [grain]).value ?? [];
  const saveMembers = () =>
    attempt(async () => downloadTable("Teams of all authors", await ask("groupTable", grain)));
  return (
    <>
      <Answered asked={asked}>
        {({ count, teams }) =>
          count === 0 ? (
            <p class="note">No two people here wrote a paper together, so there are no teams.</p>
          ) : (
            <TableCard table={teamsTable("Teams", teams, grain)}>
              <div class="row apart">
                <p class="muted">
                  {counted(count, "team")}
                  {count > teams.length && `, of which these ${whole(teams.length)} have most papers`}.
                </p>
                <button type="button" class="quiet small" onClick={saveMembers}>
                  Everyone’s team as CSV
                </button>
              </div>
            </TableCard>
          )
        }
      </Answered>
      <TableCard table={pairsTable(pairs, grain)}>
        <p class="muted">No member of one has a paper in this corpus with any member of the other.</p>
      </TableCard>
      <SelectField
        label="Size of teams"
        value={grain}
        onChange={(picked) => navigate({ grain: picked })}
        options={[
          ["fine", "Smaller: close partners"],
          ["usual", "Usual: research groups"],
          ["coarse", "Larger: whole communities"],
        ]}
      />
      <HowItWorks
        formula={
          "tie(a, b) = Σ over their joint papers 1 / (authors − 1)\nmaximise Σ within teams (tie − resolution · expected tie)"
        }
      >
        <p>{TEAMS}</p>
        <p>
          The similarity of two teams is the cosine of the terms that each uses more than the corpus does.
        </p>
      </HowItWorks>
    </>
  );
}
