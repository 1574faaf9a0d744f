use std::io::Read;

use js_sys::Float32Array;
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::JsError;

use super::api::{Bytes, Js, api};
use super::blob::{self, BlobReader, Chunks, Readable};
use crate::import::ColumnChoice;
use crate::models::ranking::LossPoint;
use crate::project::Project;
use crate::project::log::ChangeLine;
use crate::project::share::Sharing;
use crate::project::summary::Summary;
use crate::table::csv_bytes;
use crate::workspace::training::{Training, TrainingStep, TrainingSteps};
use crate::{Model, Settings, map};

api! {
    project,
    questions {
        summary() -> Summary = project.summary();
        save() -> Chunks = blob::written(|file| project.save(file))?;
        /// A project file with only what is to be shared.
        share(sharing: Sharing) -> Chunks = blob::written(|file| project.shared(&sharing).save(file))?;
        trainingSteps(model: Model, resume: bool) -> TrainingSteps =
            project.workspace.training_steps(model, resume)?;
        groupSize(cores: usize) -> usize = project.workspace.group_size(cores);
        shareable() -> Sharing = project.shareable();
        changes(count: usize) -> Vec<ChangeLine> = project.changes().take(count).collect();
        canRead(file: Readable) -> bool = BlobReader::new(file).read_exact(&mut [0]).is_ok();
    }
    edits {
        setSettings(settings: Settings) = project.workspace.change_settings(settings)?;
    }
    changes {
        /// Replaces the project, unless the file is refused.
        open(file: Readable) = *project = Project::open(BlobReader::new(file))?;
        /// Each gives the description of the change.
        undo() -> Option<String> = project.undo()?;
        redo() -> Option<String> = project.redo()?;
        setUndone(change: u32, is_undone: bool) -> String = project.set_undone(change, is_undone)?;
    }
    functions {
        checkProjectStart(start: Bytes) = crate::project::file::check_fits_page(&start)?;
        defaultSettings() -> Settings = Settings::default();
        /// Short enough to read out to a class.
        randomSeed() -> u32 = getrandom::u32().map_err(|error| JsError::new(&error.to_string()))? % 1_000_000;
        csvTable(rows: Vec<Vec<String>>) -> Bytes = csv_bytes(rows)?.into();
    }
    jobs {
        train(step: TrainingStep) = project.workspace.training_task(step)?,
            live(job) -> Option<RankingLive> = RankingLive::of(job),
            then(trained) = project.install(trained)?;
        resolvePeople() = project.workspace.grouping_task(), then(groups) = project.install_people(groups)?;
        reread(source: u32, choice: ColumnChoice) =
            project.sources.reread_task(project.workspace.corpus(), source, choice)?,
            then((source, import)) = {
                let action = project.sources.reread(&mut project.workspace, source, import)?;
                project.commit(action)?
            };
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
