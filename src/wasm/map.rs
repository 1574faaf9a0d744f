use js_sys::{Float32Array, Uint8Array, Uint32Array};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::job::export_job;
use super::{Owner, Reply, typed, typed_list};
use crate::project::map::columns::MapColumns;
use crate::project::map::export::MapFormat;
use crate::project::map::inspect::{MapComparison, MapMetric, MapNeighbours, MapSubject};
use crate::project::map::layout::{LayoutStatus, LayoutTask};
use crate::project::map::options::MapOptions;
use crate::project::map::scene::MapFacts;
use crate::project::profile::WordScore;

export_job!(LayoutJob, LayoutTask);

#[wasm_bindgen]
impl LayoutJob {
    /// x and y for each point.
    pub fn live(&self) -> Vec<f32> {
        self.job.places().into_flattened()
    }
}

/// A `Scene` with its numbers in typed arrays.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct MapScene {
    facts: MapFacts,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    keys: Uint32Array,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    author_ids: Uint32Array,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    positions: Float32Array,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    papers: Uint32Array,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    prominence: Float32Array,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    regions: Uint8Array,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    districts: Uint8Array,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    classes: Uint8Array,
}

#[wasm_bindgen]
impl Owner {
    #[wasm_bindgen(js_name = mapScene)]
    pub fn map_scene(&self) -> Reply<Ts<MapScene>> {
        let map = self.project.map()?;
        let scene = map.scene();
        typed(MapScene {
            facts: scene.facts,
            keys: scene.keys.into(),
            author_ids: scene.author_ids[..].into(),
            positions: scene.places.as_flattened().into(),
            papers: scene.papers[..].into(),
            prominence: scene.prominence[..].into(),
            regions: scene.regions.into(),
            districts: scene.districts.into(),
            classes: scene.classes[..].into(),
        })
    }

    #[wasm_bindgen(js_name = setMapOptions)]
    pub fn set_map_options(&mut self, options: Ts<MapOptions>) -> Reply<()> {
        Ok(self.project.set_map_options(options.to_rust()?)?)
    }

    #[wasm_bindgen(js_name = layoutStatus)]
    pub fn layout_status(&self) -> Reply<Ts<LayoutStatus>> {
        typed(self.project.map()?.layout_status())
    }

    #[wasm_bindgen(js_name = layoutTask)]
    pub fn layout_task(&self) -> Reply<Vec<u8>> {
        Ok(self.project.send(self.project.map()?.layout_task())?)
    }

    #[wasm_bindgen(js_name = installLayout)]
    pub fn install_layout(&mut self, parcel: &[u8]) -> Reply<()> {
        Ok(self.project.install_layout(self.project.receive(parcel)?)?)
    }

    #[wasm_bindgen(js_name = mapColumns)]
    pub fn map_columns(&self) -> Reply<Ts<MapColumns>> {
        typed(self.project.map()?.columns())
    }

    #[wasm_bindgen(js_name = mapNeighbours)]
    pub fn map_neighbours(
        &self,
        subject: Ts<MapSubject>,
        metric: Ts<MapMetric>,
        count: usize,
    ) -> Reply<Ts<MapNeighbours>> {
        typed(self.project.map()?.neighbours(&subject.to_rust()?, metric.to_rust()?, count)?)
    }

    /// Two keys and a number of joint papers for each link.
    #[wasm_bindgen(js_name = mapLinks)]
    pub fn map_links(&self, keys: &[u32], count: usize) -> Reply<Vec<u32>> {
        Ok(self.project.map()?.links(keys, count).into_flattened())
    }

    #[wasm_bindgen(js_name = mapGroupWords)]
    pub fn map_group_words(&self, keys: &[u32]) -> Reply<Vec<Ts<WordScore>>> {
        typed_list(self.project.map()?.group_words(keys))
    }

    #[wasm_bindgen(js_name = compareAuthors)]
    pub fn compare_authors(&self, first: u32, second: u32) -> Reply<Ts<MapComparison>> {
        typed(self.project.map()?.compare(first, second)?)
    }

    #[wasm_bindgen(js_name = searchMapWords)]
    pub fn search_map_words(&self, query: &str, count: usize) -> Reply<Vec<String>> {
        Ok(self.project.map()?.search_words(query, count))
    }

    #[wasm_bindgen(js_name = exportMap)]
    pub fn export_map(&self, format: Ts<MapFormat>) -> Reply<Vec<u8>> {
        Ok(self.project.map()?.export(format.to_rust()?)?)
    }
}
