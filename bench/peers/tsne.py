"""openTSNE with its defaults on one thread, and how many neighbours it and Byline keep.

usage: tsne.py VECTORS.tsv METADATA.tsv   (the map's export for the Embedding Projector)
"""

import json
import sys
import time

import numpy as np
from openTSNE import TSNE
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import normalize


def ten_nearest(points):
    return NearestNeighbors(n_neighbors=10).fit(points).kneighbors()[1]


def kept(truth, layout):
    return np.mean([len(set(before) & set(after)) / 10 for before, after in zip(truth, ten_nearest(layout))])


vectors = normalize(np.loadtxt(sys.argv[1], delimiter="\t"))
ours = np.loadtxt(sys.argv[2], delimiter="\t", skiprows=1, usecols=(3, 4), comments=None)
start = time.process_time()
theirs = np.array(TSNE(n_jobs=1, random_state=0).fit(vectors))
seconds = time.process_time() - start
truth = ten_nearest(vectors)
print(json.dumps({"seconds": seconds, "kept": kept(truth, theirs), "kept_by_byline": kept(truth, ours)}))
