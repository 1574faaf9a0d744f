"""The ranking model with dense Adam in PyTorch. Prints its training time and test quality every 1,000 steps.

usage: pytorch.py SPLIT_FOLDER LAMBDA_C
"""
import gzip
import json
import sys
import time

import numpy as np
import torch
from scipy.sparse import csr_matrix
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.preprocessing import normalize
from torch.nn.functional import embedding_bag, relu

STEPS, BATCH, DIMENSIONS, L2 = 4000, 128, 20, 1e-5


def matrices(folder: str) -> list[csr_matrix]:
    """Words and bylines of the training papers, then of the test papers. Each row sums to one."""
    words = CountVectorizer(token_pattern=r"[^\W_][^\W_]+(?:-[^\W_]+)*", stop_words="english", min_df=2)
    names = CountVectorizer(analyzer=list)
    found = []
    for part, method in (("train", "fit_transform"), ("test", "transform")):
        with gzip.open(f"{folder}/{part}.jsonl.gz", "rt", encoding="utf-8") as lines:
            papers = [json.loads(line) for line in lines]
        found.append(getattr(words, method)([f"{paper['title']} {paper['text']}" for paper in papers]))
        found.append(getattr(names, method)([paper["authors"] for paper in papers]))
    return [normalize(matrix.astype("f4"), "l1") for matrix in found]


def mean_of(table: torch.Tensor, rows: csr_matrix) -> torch.Tensor:
    ids, starts = torch.from_numpy(rows.indices).long(), torch.from_numpy(rows.indptr[:-1]).long()
    return embedding_bag(ids, table, starts, mode="sum", per_sample_weights=torch.from_numpy(rows.data))


def median_rank(scores: np.ndarray, bylines: csr_matrix) -> float:
    return float(np.median([(row > row[a]).sum() + 1 for row, byline in zip(scores, bylines) for a in byline.indices]))


def main(folder: str, lambda_c: float) -> None:
    torch.set_num_threads(1)
    torch.manual_seed(0)
    rng = np.random.default_rng(0)
    words, bylines, test_words, test_bylines = matrices(folder)
    papers, authors = bylines.shape
    sizes = torch.tensor(bylines.getnnz(1), dtype=torch.float32)[:, None]
    W, A = ((torch.randn(n, DIMENSIONS) * 0.1).requires_grad_() for n in (words.shape[1], authors))
    optimiser, seconds = torch.optim.Adam([W, A], 0.01), 0.0
    for step in range(STEPS):
        start = time.process_time()
        if step % (papers // BATCH) == 0:
            batches = iter(np.array_split(rng.permutation(papers), papers // BATCH))
        chosen = next(batches)
        rows, m = words[chosen], sizes[chosen]
        w, a = mean_of(W, rows), mean_of(A, bylines[chosen])
        other_w = mean_of(W, words[rng.integers(papers, size=len(chosen))])
        other_a = (A.sum(0) - m * a) / (authors - m)
        score = (w * a).sum(1)
        loss = (relu(1 + (other_w * a).sum(1) - score) + relu(1 + (w * other_a).sum(1) - score)).mean()
        loss = loss + L2 * (A.square().sum() + W.square().sum())
        loss = loss + lambda_c * (torch.from_numpy(rows.getnnz(0)) * W.square().sum(1)).mean()
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        seconds += time.process_time() - start
        if (step + 1) % 1000 == 0:
            rank = median_rank((mean_of(W, test_words) @ A.T).detach().numpy(), test_bylines)
            print(json.dumps({"steps": step + 1, "seconds": seconds, "median_rank": rank}), flush=True)


if __name__ == "__main__":
    main(sys.argv[1], float(sys.argv[2]))
