//! Whole texts arranged by style, as a map and as a tree. No model of the authors is involved.

use nalgebra::DMatrix;
use ndarray::Array2;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::tree::{Join, ward};
use crate::corpus::{AuthorLine, PaperId, passages};
use crate::error::{Result, ensure};
use crate::job::{Script, Task};
use crate::math::{best, dot};
use crate::models::projection::{Descent, Tsne};
use crate::models::style::{Sample, profiles};
use crate::workspace::Workspace;

/// A tree of more cannot be read.
const MOST_TEXTS: usize = 400;
const FEWEST_TEXTS: usize = 4;
const PERPLEXITY: f32 = 10.0;
/// t-SNE starts from this many principal coordinates.
const DIMENSIONS: usize = 50;

#[derive(Serialize, Deserialize)]
pub(crate) struct StyleMapTask {
    samples: Vec<Sample>,
    /// Without places, neighbours or joins.
    map: StyleMap,
    seed: u32,
}

#[derive(Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct StyleMap {
    pub(super) texts: Vec<MappedText>,
    pub(super) joins: Vec<Join>,
    /// How many texts there was no room for.
    left_out: usize,
}

#[derive(Serialize, Deserialize, Tsify)]
pub(crate) struct MappedText {
    /// Its first passage, if it was cut.
    paper: PaperId,
    title: String,
    pub(super) authors: Vec<AuthorLine>,
    place: [f32; 2],
    /// The most similar text, and the cosine with it.
    pub(super) nearest: usize,
    similarity: f32,
}

pub(crate) fn task(workspace: &Workspace) -> Result<StyleMapTask> {
    workspace.check_texts_for_style()?;
    let corpus = workspace.corpus();
    let papers: Vec<_> = corpus.papers().filter(|&paper| !corpus.record(paper).text.is_empty()).collect();
    let mut documents = corpus.documents(&papers);
    ensure!(
        documents.len() >= FEWEST_TEXTS,
        TooLittleData,
        "A map of styles needs {FEWEST_TEXTS} texts or more."
    );

    let left_out = documents.len().saturating_sub(MOST_TEXTS);
    // Unsigned texts are what one looks for, and long ones show their style best.
    documents.sort_by_cached_key(|places| {
        let bytes: usize = places.iter().map(|&place| corpus.record(papers[place]).text.len()).sum();
        (!corpus.byline(papers[places[0]]).is_empty(), std::cmp::Reverse(bytes))
    });
    documents.truncate(MOST_TEXTS);
    documents.sort_unstable();

    let describe = |places: Vec<usize>| {
        let parts: Vec<_> = places.iter().map(|&place| corpus.record(papers[place])).collect();
        let (paper, whole) =
            (papers[places[0]], passages::rejoin(&parts).unwrap_or_else(|| parts[0].clone()));
        let byline = corpus.byline(paper);
        let text = MappedText {
            paper,
            title: whole.label().to_owned(),
            authors: byline.iter().map(|&author| corpus.author_line(author)).collect(),
            place: [0.0; 2],
            nearest: 0,
            similarity: 0.0,
        };
        (Sample { text: whole.text, authors: byline.iter().map(|author| author.0).collect() }, text)
    };
    let (samples, texts) = documents.into_iter().map(describe).unzip();
    Ok(StyleMapTask {
        samples,
        map: StyleMap { texts, joins: Vec::new(), left_out },
        seed: workspace.settings().seed,
    })
}

impl Task for StyleMapTask {
    type Job = Script<StyleMap>;

    fn start(self) -> Result<Self::Job> {
        Ok(Script::new(|pace| async move {
            let Self { samples, mut map, seed } = self;
            let profiles = profiles(&samples, &pace.part(0.0..0.7)).await;
            let cosines: Vec<Vec<f32>> =
                profiles.iter().map(|own| profiles.iter().map(|other| dot(own, other)).collect()).collect();
            let points = principal_coordinates(&cosines);
            let perplexity = PERPLEXITY.min((samples.len() - 1) as f32 / 3.0);
            let tsne = Tsne::new(&points, perplexity, &Descent::new(&points, seed));
            let places = pace.part(0.7..1.0).drive("Arranging the texts", tsne).await?.places;

            for (own, (text, cosines)) in map.texts.iter_mut().zip(&cosines).enumerate() {
                let others = cosines.iter().copied().enumerate().filter(|&(other, _)| other != own);
                (text.nearest, text.similarity) = best(others, 1)[0];
                text.place = places[own];
            }
            let squares = |row: &Vec<f32>| row.iter().map(|cosine| 2.0 - 2.0 * cosine).collect();
            map.joins = ward(cosines.iter().map(squares).collect());
            Ok(map)
        }))
    }
}

/// Points in few dimensions with nearly these products.
fn principal_coordinates(products: &[Vec<f32>]) -> Array2<f32> {
    let count = products.len();
    let eigen = DMatrix::from_fn(count, count, |a, b| f64::from(products[a][b])).symmetric_eigen();
    let axes = best(eigen.eigenvalues.iter().map(|&value| value as f32).enumerate(), DIMENSIONS);
    Array2::from_shape_fn((count, axes.len()), |(text, place)| {
        let (axis, variance) = axes[place];
        eigen.eigenvectors[(text, axis)] as f32 * variance.max(0.0).sqrt()
    })
}
