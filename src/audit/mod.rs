//! Detectors of wrong bylines and of two people under one name.
