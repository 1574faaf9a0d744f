use js_sys::{Float32Array, Uint8Array, Uint32Array};
use serde::Serialize;
use tsify::Tsify;

use super::api::{Bytes, Js, api};
use crate::WordScore;
use crate::corpus::AuthorId;
use crate::map::columns::MapColumns;
use crate::map::export::MapFormat;
use crate::map::inspect::{MapComparison, MapMetric, MapNeighbours, MapSubject};
use crate::map::layout::LayoutStatus;
use crate::map::options::MapOptions;
use crate::map::scene::{MapFacts, Scene};
use crate::project::Project;

api! {
    Project { workspace, map, .. },
    questions {
        mapScene() -> MapScene = map.view(workspace)?.scene_so_far().into();
        layoutStatus() -> LayoutStatus = map.view(workspace)?.layout_status();
        mapColumns() -> MapColumns = map.view(workspace)?.columns();
        mapNeighbours(subject: MapSubject, metric: MapMetric, count: usize) -> MapNeighbours =
            map.view(workspace)?.neighbours(&subject, metric, count)?;
        /// Two keys and a number of joint papers for each link.
        mapLinks(keys: Vec<u32>, count: usize) -> Js<Uint32Array> =
            Js(map.view(workspace)?.links(&keys, count).as_flattened().into());
        authorKeys(authors: Vec<AuthorId>) -> Vec<u32> = map.view(workspace)?.author_keys(&authors);
        mapGroupWords(keys: Vec<u32>) -> Vec<WordScore> = map.view(workspace)?.group_words(&keys);
        compareAuthors(first: u32, second: u32) -> MapComparison = map.view(workspace)?.compare(first, second)?;
        searchMapWords(query: String, count: usize) -> Vec<String> =
            map.view(workspace)?.search_words(&query, count);
        exportMap(format: MapFormat) -> Bytes = map.view(workspace)?.export(format)?.into();
    }
    edits {
        setMapOptions(options: MapOptions) = map.change_options(options)?;
        nameRegion(region: usize, name: String) = map.view(workspace)?.name_region(region, &name)?;
    }
    jobs {
        layOut() = map.view(workspace)?.layout_task(),
            live(job) -> Js<Float32Array> = Js(job.places().as_flattened().into()),
            then(layout) = map.install_layout(workspace, layout)?;
    }
}

/// A [`Scene`] with its numbers in typed arrays.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct MapScene {
    facts: MapFacts,
    keys: Js<Uint32Array>,
    author_ids: Js<Uint32Array>,
    paper_ids: Js<Uint32Array>,
    positions: Js<Float32Array>,
    papers: Js<Uint32Array>,
    prominence: Js<Float32Array>,
    /// The points that pass the filter, the most prominent first.
    shown: Js<Uint32Array>,
    regions: Js<Uint8Array>,
    districts: Js<Uint8Array>,
    classes: Js<Uint8Array>,
}

impl From<Scene<'_>> for MapScene {
    fn from(scene: Scene<'_>) -> Self {
        Self {
            shown: Js(scene.by_prominence()[..].into()),
            facts: scene.facts,
            keys: Js(scene.keys.into()),
            author_ids: Js(scene.author_ids[..].into()),
            paper_ids: Js(scene.paper_ids[..].into()),
            positions: Js(scene.places.as_flattened().into()),
            papers: Js(scene.papers[..].into()),
            prominence: Js(scene.prominence[..].into()),
            regions: Js(scene.regions.into()),
            districts: Js(scene.districts.into()),
            classes: Js(scene.classes[..].into()),
        }
    }
}
