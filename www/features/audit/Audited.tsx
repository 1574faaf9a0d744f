import type { ComponentChildren, JSX } from "preact";
import type { AuditOverview, Tally } from "../../engine/types";
import { linkTo } from "../../runtime/address";
import { useAnswer } from "../../runtime/useAnswer";
import { CorrectedCorpus } from "../../ui/CorrectedCorpus";
import { counted } from "../../ui/format";
import { AUDIT_WORK, runAudit, saveReport } from "./state";

/** The button that audits the corpus and, once it has, the totals, the exports and its children. */
export function Audited({
  children,
}: {
  children: (overview: AuditOverview) => ComponentChildren;
}): JSX.Element {
  const overview = useAnswer("auditOverview", []).value;
  const work = AUDIT_WORK.current;
  const progress = work && (
    <progress aria-label="Progress of the audit" value={work.progress.value?.fraction ?? 0} />
  );
  if (!overview) {
    return (
      <div class="card stack">
        <p>
          Get a short list of what to check: papers that do not go with their authors’ other work. Each comes
          with its reasons, and nothing changes until you accept it.
        </p>
        <div class="row">
          <button type="button" class="primary" disabled={Boolean(work)} onClick={runAudit}>
            Audit the corpus
          </button>
          {progress}
        </div>
      </div>
    );
  }
  const link = (part: string, { open }: Tally, noun: string): JSX.Element => (
    <a href={linkTo({ part })}>{counted(open, noun)}</a>
  );
  return (
    <>
      <div class="card stack">
        <div class="row apart">
          <p>
            Left to check: {link("bylines", overview.bylines, "byline")}
            {overview.namesJudged > 0 && <> and {link("namesakes", overview.namesakes, "name")}</>}.
            {overview.isOutOfDate && <span class="muted"> The corpus has changed since this audit.</span>}
          </p>
          <div class="row">
            {progress}
            <button type="button" disabled={Boolean(work)} onClick={runAudit}>
              Audit again
            </button>
          </div>
        </div>
        <div class="row small">
          <button type="button" class="small" onClick={saveReport}>
            Download the report
          </button>
        </div>
        <CorrectedCorpus />
      </div>
      {children(overview)}
    </>
  );
}
