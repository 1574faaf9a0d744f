"""Times reading gzipped JSON Lines into a list, with no cleaning or merging: json_lines.py FILE"""

import gzip
import json
import sys
import time


def parse(line):
    try:
        return json.loads(line)
    except json.JSONDecodeError:
        return None


start = time.perf_counter()
with gzip.open(sys.argv[1], "rt", encoding="utf-8") as lines:
    records = [parse(line) for line in lines]
print(json.dumps({"seconds": time.perf_counter() - start, "records": len(records) - records.count(None)}))
