//! How tasks travel to other workers, and results back.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Project;
use crate::error::{Error, Result, ensure};

/// Contents stamped with the revision of the corpus that they belong to.
#[derive(Serialize, Deserialize)]
pub(crate) struct Parcel<T> {
    pub(crate) revision: u32,
    pub(crate) contents: T,
}

pub(crate) fn to_bytes(value: &impl Serialize) -> Result<Vec<u8>> {
    cbor4ii::serde::to_vec(Vec::new(), value)
        .map_err(|error| Error::new(format!("Data could not be packed: {error}.")))
}

pub(crate) fn from_bytes<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    cbor4ii::serde::from_slice(bytes)
        .map_err(|error| Error::new(format!("Data could not be unpacked: {error}.")))
}

impl Project {
    pub(crate) fn send(&self, contents: impl Serialize) -> Result<Vec<u8>> {
        to_bytes(&Parcel { revision: self.revision, contents })
    }

    /// Refuses a result that was worked out for an earlier revision.
    pub(crate) fn receive<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T> {
        let parcel: Parcel<T> = from_bytes(bytes)?;
        ensure!(parcel.revision == self.revision, "The corpus changed while this was running. Run it again.");
        Ok(parcel.contents)
    }
}
