//! The points that pass the filter, in the forms that other tools read.

use std::io;

use serde::Deserialize;
use serde_json::{Value, json};
use tsify::Tsify;

use super::Map;
use super::options::ColourBy;
use super::scene::Scene;
use crate::models::ranking::DIMENSIONS;
use crate::table::{TableWriter, inert};

#[derive(Debug, Clone, Copy, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) enum MapFormat {
    Csv,
    ProjectorVectors,
    ProjectorMetadata,
    VosViewer,
}

impl Map<'_> {
    pub(crate) fn export(&self, format: MapFormat) -> io::Result<Vec<u8>> {
        let scene = self.scene();
        let shown: Vec<usize> = (0..scene.keys.len()).filter(|&point| scene.papers[point] > 0).collect();
        let mut bytes = Vec::new();
        match format {
            MapFormat::Csv => {
                let mut table = TableWriter::new(&mut bytes);
                self.table(&scene, &shown).try_for_each(|row| table.row(row))?;
                table.finish()?;
            }
            MapFormat::ProjectorMetadata => {
                self.table(&scene, &shown).for_each(|row| tab_line(&row, &mut bytes))
            }
            MapFormat::ProjectorVectors => {
                for &point in &shown {
                    let numbers = <[f32; DIMENSIONS]>::from(self.vector(scene.keys[point]));
                    tab_line(&numbers.map(|number| number.to_string()), &mut bytes);
                }
            }
            MapFormat::VosViewer => serde_json::to_writer(&mut bytes, &self.network(&scene, &shown))?,
        }
        Ok(bytes)
    }

    /// A header, then a row for each point.
    fn table(&self, scene: &Scene<'_>, shown: &[usize]) -> impl Iterator<Item = Vec<String>> {
        let class_title = match &self.options.colour_by {
            ColourBy::Region => None,
            ColourBy::Topic => Some("topic"),
            ColourBy::Team => Some("team"),
            ColourBy::Year => Some("period"),
            ColourBy::Column(column) => Some(column.as_str()),
        };
        let header = ["label", "kind", "papers", "x", "y", "region"].into_iter().chain(class_title);
        let row = move |&point: &usize| {
            let [x, y] = scene.places[point].map(|value| value.to_string());
            let other_kind = if scene.paper_ids.is_empty() { "word" } else { "paper" };
            let kind = if point < scene.author_ids.len() { "author" } else { other_kind };
            let region = scene.facts.region_names[usize::from(scene.regions[point])].clone();
            let class = scene.facts.class_names.get(usize::from(scene.classes[point]));
            let mut row = vec![
                scene.facts.labels[point].clone(),
                kind.to_owned(),
                scene.papers[point].to_string(),
                x,
                y,
                region,
            ];
            row.extend(class_title.map(|_| class.cloned().unwrap_or_default()));
            row
        };
        std::iter::once(header.map(str::to_owned).collect()).chain(shown.iter().map(row))
    }

    /// VOSviewer reads a `description` as HTML, so users' text goes into labels only.
    fn network(&self, scene: &Scene<'_>, shown: &[usize]) -> Value {
        let names = &scene.facts.class_names;
        let cluster_of = |point: usize| usize::from(scene.classes[point]).min(names.len()) + 1;
        let item = |&point: &usize| {
            let ([x, y], label) = (scene.places[point], &scene.facts.labels[point]);
            let (id, weights) = (scene.keys[point] + 1, json!({"Documents": scene.papers[point]}));
            json!({"id": id, "label": label, "x": x, "y": y, "cluster": cluster_of(point), "weights": weights})
        };
        let link = |[from, to, papers]: [u32; 3]| json!({"source_id": from + 1, "target_id": to + 1, "strength": papers});
        let keys: Vec<_> = shown.iter().map(|&point| scene.keys[point]).collect();
        let links = if keys.len() > 1 { self.links(&keys, usize::MAX) } else { Vec::new() };
        let clusters = (1..)
            .zip(names.iter().map(String::as_str).chain(["Other"]))
            .filter(|&(cluster, _)| shown.iter().any(|&point| cluster_of(point) == cluster))
            .map(|(cluster, label)| json!({"cluster": cluster, "label": label}));
        json!({"network": {
            "items": shown.iter().map(item).collect::<Value>(),
            "links": links.into_iter().map(link).collect::<Value>(),
            "clusters": clusters.collect::<Value>(),
        }})
    }
}

/// The Embedding Projector knows no quoting, so tabs and line breaks become spaces.
fn tab_line(cells: &[String], bytes: &mut Vec<u8>) {
    let breaks = |character: char| character.is_control() || matches!(character, '\u{2028}' | '\u{2029}');
    // A spreadsheet would take off a leading quote, and run what is inside.
    let plain = |cell: &String| match inert(&cell.replace(breaks, " ")) {
        quoted if quoted.starts_with('"') => format!("'{quoted}"),
        other => other.into_owned(),
    };
    bytes.extend(cells.iter().map(plain).collect::<Vec<_>>().join("\t").bytes().chain([b'\n']));
}
