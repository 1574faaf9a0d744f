import type { JSX } from "preact";
import { download } from "../../runtime/files/download";
import { WorkKind } from "../../runtime/work";
import { Sections } from "../../ui/Sections";
import { Glance } from "./Glance";
import { type DrawMap, report } from "./report";
import { SelectedPapers } from "./SelectedPapers";
import { TeamsSection } from "./TeamsSection";
import { ComparePeriods, TrendsSection } from "./TrendsSection";

export function OverviewView({ drawMap }: { drawMap: DrawMap }): JSX.Element {
  return (
    <Sections
      title="Overview"
      action={<ReportButton drawMap={drawMap} />}
      sections={[
        { id: "glance", title: "At a glance", View: Glance },
        { id: "trends", title: "Trends", View: TrendsSection },
        { id: "periods", title: "Compare periods", View: ComparePeriods },
        { id: "teams", title: "Teams", View: TeamsSection },
        { id: "papers", title: "Papers", View: SelectedPapers },
      ]}
    />
  );
}

const REPORT_WORK = new WorkKind("Writing the report");

function ReportButton({ drawMap }: { drawMap: DrawMap }): JSX.Element {
  const save = () =>
    REPORT_WORK.start(async (work) => {
      const page = await report(drawMap);
      if (!work.signal.aborted) download("report.html", page, "text/html");
    });
  return (
    <button type="button" disabled={REPORT_WORK.isRunning} onClick={save}>
      Download report
    </button>
  );
}
