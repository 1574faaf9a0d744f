"""Plants faults apart from Byline's own code, runs a scikit-learn baseline on them, and scores Byline's tables.

usage: audit.py plant PAPERS.jsonl.gz FAULT SEED OUT.jsonl    FAULT: byline, exchange, coauthor or namesakes
       audit.py score OUT.jsonl SCORES.csv
"""
import collections
import csv
import gzip
import json
import random
import sys
import time

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.metrics import roc_auc_score
from sklearn.preprocessing import normalize


def vectors(papers):
    weights = TfidfVectorizer(stop_words="english", min_df=2, sublinear_tf=True)
    return weights.fit_transform(f"{p['title']} {p['text']}" for p in papers)


def plant_in_papers(papers, fault, rng):
    real = [p["authors"] for p in papers]
    victims = rng.sample(range(len(papers)), len(papers) // 20)
    words = vectors(papers) if fault == "coauthor" else None
    for place, victim in enumerate(victims):
        if fault == "coauthor":
            nearest = np.argsort(-(words @ words[victim].toarray().ravel()))[1:11]
            strangers = [name for other in nearest for name in real[other] if name not in real[victim]]
            papers[victim]["authors"] = real[victim] + rng.sample(strangers, min(1, len(strangers)))
        else:
            # In an exchange the donor loses its byline too, so no second copy gives the fault away.
            papers[victim]["authors"] = real[victims[place - 1]] if fault == "exchange" else rng.choice(real)
    return {p["id"]: p["authors"] != before for p, before in zip(papers, real)}


def plant_namesakes(papers, rng):
    counts = collections.Counter(name for p in papers for name in p["authors"])
    chosen = rng.sample([name for name, count in counts.items() if 3 <= count <= 12], 600)
    renamed = dict(zip(chosen[:300], chosen[300:]))
    for p in papers:
        p["authors"] = list(dict.fromkeys(renamed.get(name, name) for name in p["authors"]))
    untouched = {name: False for name, count in counts.items() if 6 <= count <= 24 and name not in chosen}
    return untouched | dict.fromkeys(renamed.values(), True)


def baseline_for_papers(papers, summary):
    """Each author's mean cosine with their other papers, summed up over the byline."""
    words = vectors(papers)
    signed = CountVectorizer(analyzer=list).fit_transform(p["authors"] for p in papers)
    rows, authors = signed.nonzero()
    sums, others = (signed.T @ words).tocsr(), np.ravel(signed.sum(0))[authors] - 1
    cosines = (np.ravel(words[rows].multiply(sums[authors]).sum(1)) - 1) / np.maximum(others, 1)
    return {p["id"]: -summary(own) for p, own in zip(papers, np.split(cosines, signed.indptr[1:-1]))}


def baseline_for_names(papers, names):
    """The second eigenvalue of a name's graph of TF-IDF cosines plus shared co-authors."""
    words, signer = vectors(papers), CountVectorizer(analyzer=list)
    signed = signer.fit_transform(p["authors"] for p in papers)
    by_author, scores = signed.T.tocsr(), {}
    for name in names:
        own = by_author[signer.vocabulary_[name]].indices
        links = (words[own] @ words[own].T).toarray() + ((signed[own] @ signed[own].T).toarray() > 1) * 0.3
        np.fill_diagonal(links, 0)
        scores[name] = np.sort(np.linalg.eigvals(normalize(links, "l1")).real)[-2]
    return scores


def measured(truth, scores):
    top = sorted(truth, key=lambda case: -scores.get(case, 0))[:100]
    auc = roc_auc_score(list(truth.values()), [scores.get(case, 0) for case in truth])
    return {"auc": auc, "top": sum(truth[case] for case in top) / len(top)}


def plant(source, fault, seed, out):
    papers, rng = [json.loads(line) for line in gzip.open(source)], random.Random(int(seed))
    truth = plant_namesakes(papers, rng) if fault == "namesakes" else plant_in_papers(papers, fault, rng)
    with open(out, "w") as file, open(f"{out}.truth", "w") as truth_file:
        file.writelines(json.dumps(p) + "\n" for p in papers)
        json.dump(truth, truth_file)
    start = time.perf_counter()
    if fault == "namesakes":
        scores = baseline_for_names(papers, truth)
    else:
        scores = baseline_for_papers(papers, np.min if fault == "coauthor" else np.mean)
    return {"seconds": time.perf_counter() - start, **measured(truth, scores)}


def score(planted, table):
    with open(f"{planted}.truth") as truth, open(table, encoding="utf-8") as file:
        return measured(json.load(truth), {row[0]: float(row[1]) for row in list(csv.reader(file))[1:]})


print(json.dumps({"plant": plant, "score": score}[sys.argv[1]](*sys.argv[2:])))
