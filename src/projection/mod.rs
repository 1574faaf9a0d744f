//! Maps of a matrix of vectors: PCA, t-SNE and nearest neighbours.
