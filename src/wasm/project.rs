use js_sys::Float32Array;
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::JsError;
use web_sys::Blob;

use super::api::{Bytes, Js, api};
use super::blob::{self, BlobReader};
use super::sources::PapersRead;
use crate::models::ranking::LossPoint;
use crate::project::Project;
use crate::project::share::Sharing;
use crate::project::summary::Summary;
use crate::table::csv_bytes;
use crate::workspace::training::{Training, TrainingStep, TrainingSteps};
use crate::{Model, Settings, map};

api! {
    project,
    questions {
        summary() -> Summary = project.summary();
        save() -> Js<Blob> = blob::written(|file| project.save(file))?;
        /// A project file with only what is to be shared.
        share(sharing: Sharing) -> Js<Blob> = blob::written(|file| project.shared(sharing).save(file))?;
        trainingSteps(model: Model, resume: bool) -> TrainingSteps =
            project.workspace.training_steps(model, resume)?;
        /// The file of a project in which these papers take the place of a batch and all after it.
        withImportReplaced(batch: usize, papers: PapersRead) -> Js<Blob> = {
            let (mut replacement, (records, report)) = (project.before_batch(batch)?, papers.0);
            replacement.sources.add_import(&mut replacement.workspace, records, report)?;
            blob::written(|file| replacement.save(file))?
        };
    }
    changes {
        /// Replaces the project, unless the file is refused.
        open(file: Js<Blob>) = *project = Project::open(BlobReader::new(file.0))?;
        setSettings(settings: Settings) = project.set_settings(settings)?;
    }
    functions {
        defaultSettings() -> Settings = Settings::default();
        /// Short enough to read out to a class.
        randomSeed() -> u32 = getrandom::u32().map_err(|error| JsError::new(&error.to_string()))? % 1_000_000;
        csvTable(rows: Vec<Vec<String>>) -> Bytes = csv_bytes(rows)?.into();
    }
    jobs {
        train(step: TrainingStep) = project.workspace.training_task(step)?,
            live(job) -> Option<RankingLive> = RankingLive::of(job),
            then(trained) = project.install(trained)?;
    }
}

#[derive(Serialize, Tsify)]
struct RankingLive {
    losses: Vec<LossPoint>,
    /// x and y for each author row.
    positions: Js<Float32Array>,
}

impl RankingLive {
    fn of(training: &Training) -> Option<Self> {
        let Training::Ranking(job) = training else { return None };
        Some(Self {
            losses: job.model().losses().to_vec(),
            positions: Js(map::preview(job.model())[..].into()),
        })
    }
}
