use tsify::Ts;
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use super::job::export_job;
use super::{Owner, Reply, blob, typed, typed_list};
use crate::audit::{AuditTask, Treated, Trial, TrialTask, TrimTrialTask};
use crate::corpus::AuthorId;
use crate::project::audit::export::CorpusFormat;
use crate::project::audit::listing::{AuditOverview, BylineFinding, NamesakesFinding};

export_job!(AuditJob, AuditTask);
export_job!(FaultTrialJob, TrialTask);
export_job!(TrimTrialJob, TrimTrialTask);

#[wasm_bindgen]
impl Owner {
    #[wasm_bindgen(js_name = auditTask)]
    pub fn audit_task(&self) -> Reply<Vec<u8>> {
        Ok(self.project.send(self.project.audit_task()?)?)
    }

    #[wasm_bindgen(js_name = installAudit)]
    pub fn install_audit(&mut self, parcel: &[u8]) -> Reply<()> {
        self.project.install_audit(self.project.receive(parcel)?);
        Ok(())
    }

    #[wasm_bindgen(js_name = auditOverview)]
    pub fn audit_overview(&self) -> Reply<Option<Ts<AuditOverview>>> {
        self.project.audit_overview().map(typed).transpose()
    }

    #[wasm_bindgen(js_name = bylineFindings)]
    pub fn byline_findings(&self, count: usize) -> Reply<Vec<Ts<BylineFinding>>> {
        typed_list(self.project.byline_findings().take(count))
    }

    #[wasm_bindgen(js_name = namesakesFindings)]
    pub fn namesakes_findings(&self, count: usize) -> Reply<Vec<Ts<NamesakesFinding>>> {
        typed_list(self.project.namesakes_findings().take(count))
    }

    #[wasm_bindgen(js_name = acceptByline)]
    pub fn accept_byline(&mut self, finding: u32, wrong: &[u32], missing: Vec<String>) -> Reply<()> {
        let wrong: Vec<_> = wrong.iter().copied().map(AuthorId).collect();
        Ok(self.project.accept_byline(finding, &wrong, &missing)?)
    }

    #[wasm_bindgen(js_name = acceptNamesakes)]
    pub fn accept_namesakes(&mut self, finding: u32, papers: Option<Vec<u32>>) -> Reply<()> {
        let papers = papers.map(|papers| self.paper_ids(&papers)).transpose()?;
        Ok(self.project.accept_namesakes(finding, papers)?)
    }

    #[wasm_bindgen(js_name = dismissFinding)]
    pub fn dismiss_finding(&mut self, finding: u32) -> Reply<()> {
        Ok(self.project.dismiss_finding(finding)?)
    }

    #[wasm_bindgen(js_name = reopenFinding)]
    pub fn reopen_finding(&mut self, finding: u32) -> Reply<()> {
        Ok(self.project.reopen_finding(finding)?)
    }

    #[wasm_bindgen(js_name = auditReport)]
    pub fn audit_report(&self) -> Reply<Vec<u8>> {
        let mut file = Vec::new();
        self.project.write_audit_report(&mut file)?;
        Ok(file)
    }

    #[wasm_bindgen(js_name = correctedCorpus)]
    pub fn corrected_corpus(&self, format: Ts<CorpusFormat>) -> Reply<Blob> {
        let format = format.to_rust()?;
        blob::written(|file| self.project.write_corrected(format, file))
    }

    #[wasm_bindgen(js_name = faultTrialTask)]
    pub fn fault_trial_task(&self, round: u32, with_perplexity: bool) -> Reply<Vec<u8>> {
        Ok(self.project.send(self.project.trial_task(round, with_perplexity)?)?)
    }

    #[wasm_bindgen(js_name = faultTrials)]
    pub fn fault_trials(&self, parcel: &[u8]) -> Reply<Vec<Ts<Trial>>> {
        typed_list(self.project.receive::<Vec<Trial>>(parcel)?)
    }

    #[wasm_bindgen(js_name = trimTrialTask)]
    pub fn trim_trial_task(&self, percent: u32) -> Reply<Vec<u8>> {
        Ok(self.project.send(self.project.trim_trial_task(percent)?)?)
    }

    #[wasm_bindgen(js_name = trimTrials)]
    pub fn trim_trials(&self, parcel: &[u8]) -> Reply<Vec<Ts<Treated>>> {
        typed_list(self.project.receive::<Vec<Treated>>(parcel)?)
    }
}
