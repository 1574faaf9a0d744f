use super::api::{Bytes, api};
use super::blob;
use crate::audit;
use crate::audit::listing::{AuditOverview, BylineFinding, NamesakesFinding};
use crate::audit::planted::trial::Trial;
use crate::audit::planted::trimming::Treated;
use crate::corpus::AuthorId;
use crate::project::Project;

api! {
    Project { workspace, findings, .. },
    questions {
        auditOverview() -> Option<AuditOverview> = findings.view(workspace).audit_overview();
        bylineFindings(count: usize) -> Vec<BylineFinding> =
            findings.view(workspace).byline_findings().take(count).collect();
        namesakesFindings(count: usize) -> Vec<NamesakesFinding> =
            findings.view(workspace).namesakes_findings().take(count).collect();
        auditReport() -> Bytes = blob::bytes(|file| findings.view(workspace).write_audit_report(file))?;
        faultTrialsAtOnce() -> usize = audit::trials_at_once(workspace.corpus());
    }
    edits {
        acceptByline(finding: u32, wrong: Vec<AuthorId>, missing: Vec<String>) =
            findings.accept_byline(workspace.corpus(), finding, &wrong, &missing)?;
        acceptNamesakes(finding: u32, papers: Option<Vec<u32>>) = {
            let papers = papers.map(|papers| workspace.corpus().paper_ids(&papers)).transpose()?;
            findings.accept_namesakes(workspace.corpus(), finding, papers)?
        };
        dismissFinding(finding: u32) = findings.dismiss(workspace.corpus(), finding)?;
    }
    jobs {
        audit() = audit::audit_task(workspace)?, then(report) = findings.install(workspace, report);
        faultTrial(round: u32, with_perplexity: bool) -> Vec<Trial> =
            audit::trial_task(workspace, round, with_perplexity)?;
        trimTrial(percent: u32) -> Vec<Treated> = audit::trim_trial_task(workspace, percent)?;
    }
}
