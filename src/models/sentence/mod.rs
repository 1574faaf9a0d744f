//! The sentence model all-MiniLM-L6-v2, which places texts by their meaning. It is not trained here, but read from
//! two files that the user downloads.
//!
//! One fixed network needs a few hundred lines, where a general ONNX runtime would add a megabyte to the page.

mod embeddings;
mod encoder;
mod linear;
mod onnx;
#[cfg(test)]
mod tests;
mod wordpiece;

use std::path::Path;

use serde::Serialize;
use sha2::{Digest, Sha256};
use tsify::Tsify;

pub(crate) use self::embeddings::{Embedding, Embeddings, passage};
use self::encoder::Encoder;
use self::wordpiece::WordPiece;
use crate::error::{Result, ensure, error};
use crate::job::{Partial, Progress, Script};
use crate::stored::{from_bytes, to_bytes};

const STAGE: &str = "Reading for meaning";
/// The model was trained on texts of at most this many tokens.
const MOST_TOKENS: usize = 256;

/// One of the model's files, as Hugging Face lays them out.
#[derive(Clone, Copy, Serialize, Tsify)]
pub(crate) struct ModelFile {
    repository: &'static str,
    path: &'static str,
    size: usize,
    #[serde(skip)]
    sha256: &'static str,
}

const REPOSITORY: &str = "Xenova/all-MiniLM-L6-v2";

/// The weights, and the tokenizer.
pub(crate) const FILES: [ModelFile; 2] = [
    ModelFile {
        repository: REPOSITORY,
        path: "onnx/model_quantized.onnx",
        size: 22_972_370,
        sha256: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    },
    ModelFile {
        repository: REPOSITORY,
        path: "tokenizer.json",
        size: 711_661,
        sha256: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    },
];

/// Refuses files other than the model's.
pub(crate) fn check_files(weights: &[u8], tokenizer: &[u8]) -> Result<()> {
    FILES[0].check(weights).and_then(|()| FILES[1].check(tokenizer))
}

impl ModelFile {
    fn check(&self, contents: &[u8]) -> Result<()> {
        let Self { repository, path, size, sha256 } = *self;
        ensure!(
            contents.len() >= size,
            InvalidInput,
            "{path} is cut short: it has {} of {size} bytes. Download it again from {repository}.",
            contents.len()
        );
        let digest: String = Sha256::digest(contents).iter().map(|byte| format!("{byte:02x}")).collect();
        ensure!(
            digest == sha256,
            InvalidInput,
            "{path} is damaged or belongs to another model: its checksum differs. Download it from {repository}."
        );
        Ok(())
    }
}

/// all-MiniLM-L6-v2, with which reviewers are matched by meaning as well as by words.
pub struct SentenceModel {
    tokenizer: WordPiece,
    encoder: Encoder,
    known: Embeddings,
}

impl SentenceModel {
    /// Reads `onnx/model_quantized.onnx` and `tokenizer.json` from a copy of Hugging Face's
    /// `Xenova/all-MiniLM-L6-v2`. Their checksums must be those that Byline was measured with.
    pub fn open(folder: &Path) -> Result<Self> {
        let [weights, tokenizer] = FILES.map(|ModelFile { path, .. }| {
            std::fs::read(folder.join(path)).map_err(|cause| {
                error!(Io, "{path} of {REPOSITORY} could not be read: {cause}.").in_file(folder.display())
            })
        });
        Self::read(&weights?, &tokenizer?)
    }

    pub(crate) fn read(weights: &[u8], tokenizer: &[u8]) -> Result<Self> {
        check_files(weights, tokenizer)?;
        let parts =
            WordPiece::read(tokenizer).zip(onnx::Graph::read(weights).and_then(|graph| Encoder::new(&graph)));
        let (tokenizer, encoder) = parts.expect("the checksums vouch for both files");
        Ok(Self { tokenizer, encoder, known: Embeddings::default() })
    }

    /// The vectors of all texts read so far, without the texts, for [`Self::restore_vectors`].
    pub fn vectors(&self) -> Result<Vec<u8>> {
        to_bytes(&self.known)
    }

    /// Takes vectors from an earlier run, so that their texts are not read again.
    pub fn restore_vectors(&mut self, vectors: &[u8]) -> Result<()> {
        let damaged = |_| error!(InvalidInput, "This is not a file of Byline's sentence vectors.");
        self.known.extend(from_bytes(vectors).map_err(damaged)?);
        Ok(())
    }

    /// The embeddings of these texts and all earlier ones.
    pub(crate) fn embed_all(&mut self, texts: Vec<String>, mut watch: impl FnMut(&Progress)) -> &Embeddings {
        let lacking = self.known.lacking(texts);
        for (done, text) in lacking.iter().enumerate() {
            watch(&Progress::new(done as f32 / lacking.len() as f32, STAGE));
            self.known.insert(text, self.embed(text));
        }
        &self.known
    }

    pub(crate) fn embed(&self, text: &str) -> Embedding {
        Embedding::new(&self.encoder.mean_state(&self.tokenizer.tokens(text, MOST_TOKENS)))
    }

    /// A job that keeps what it has done when it is stopped.
    pub(crate) fn embedding(self, texts: Vec<String>) -> Partial<Embeddings> {
        Partial::of(Script::new(|pace| async move {
            for (done, text) in texts.iter().enumerate() {
                pace.pause(STAGE, done, texts.len()).await;
                pace.show(|known: &mut Embeddings| known.insert(text, self.embed(text)));
            }
            Ok(())
        }))
    }
}
