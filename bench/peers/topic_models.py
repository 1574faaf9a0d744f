"""Topic models on the `text` field of a split, with 100 topics, α = 0.5 and β = 0.01. Prints the training time.

usage: topic_models.py tomotopy|mallet|gensim SPLIT_FOLDER
"""
import collections
import gzip
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

TOPICS, ALPHA, BETA, SWEEPS = 100, 0.5, 0.01, 200


def papers(folder: str, part: str) -> list[dict]:
    with gzip.open(f"{folder}/{part}.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def tomotopy(folder: str) -> dict:
    """Plain LDA: it draws no authors."""
    from tomotopy import LDAModel

    model = LDAModel(k=TOPICS, alpha=ALPHA, eta=BETA, seed=1)
    model.optim_interval = 0
    for paper in papers(folder, "train"):
        model.add_doc(paper["text"].split())
    start = time.process_time()
    model.train(SWEEPS, workers=1)
    return {"seconds": time.process_time() - start}


def mallet(folder: str) -> dict:
    """Plain LDA too. Needs `mallet` on the PATH. Importing is not timed."""
    with tempfile.TemporaryDirectory() as scratch:

        def run(command: str) -> None:
            subprocess.run(["mallet", *command.split()], cwd=scratch, check=True, capture_output=True)

        rows = (f"{number}\tpaper\t{paper['text']}\n" for number, paper in enumerate(papers(folder, "train")))
        Path(scratch, "texts").write_text("".join(rows), encoding="utf-8")
        run(r"import-file --input texts --output corpus --keep-sequence --token-regex \S+")
        start = time.monotonic()
        priors = f"--alpha {ALPHA * TOPICS} --beta {BETA}"
        run(f"train-topics --input corpus --num-topics {TOPICS} {priors} --num-iterations {SWEEPS}")
        return {"seconds": time.monotonic() - start}


def gensim(folder: str) -> dict:
    """The variational Author-Topic model, five passes. Also gives the mean perplexity of the test papers."""
    import numpy as np
    from gensim.corpora import Dictionary
    from gensim.models import AuthorTopicModel

    train = papers(folder, "train")
    words = Dictionary(paper["text"].split() for paper in train)
    bags = [words.doc2bow(paper["text"].split()) for paper in train]
    written = collections.defaultdict(list)
    for number, paper in enumerate(train):
        for name in paper["authors"]:
            written[name].append(number)
    start = time.process_time()
    model = AuthorTopicModel(
        bags, TOPICS, words, dict(written), passes=5, alpha=[ALPHA] * TOPICS, eta=BETA, eval_every=0, random_state=1
    )
    seconds = time.process_time() - start
    phi, theta = model.get_topics(), model.state.gamma / model.state.gamma.sum(1, keepdims=True)

    def perplexity(paper: dict) -> float:
        known = [word for word in words.doc2idx(paper["text"].split()) if word >= 0]
        mixture = theta[[model.author2id[name] for name in paper["authors"]]].mean(0)
        return np.exp(-np.log(mixture @ phi[:, known]).mean())

    return {"seconds": seconds, "test_perplexity": float(np.mean([perplexity(p) for p in papers(folder, "test")]))}


if __name__ == "__main__":
    peer = {"tomotopy": tomotopy, "mallet": mallet, "gensim": gensim}[sys.argv[1]]
    print(json.dumps(peer(sys.argv[2])))
