"""Runs a static mapc job on Spark, a shard in each task, and prints the sum of their statistics.

    spark-submit run_shards.py --shards N EXECUTABLE [job options]

The job runs in the driver's working directory, which every executor must see at the same path.
"""
import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from typing import Any, Sequence

from pyspark import SparkContext, SparkFiles

FAULT_IN_JOB, WRONG_USAGE = 1, 2


def obstacle(executable: str) -> str | None:
    """Why the job cannot run here, or None. Only a file is replaced, not added to, when a task is repeated."""
    job = json.loads(subprocess.run([executable, "--describe"], check=True, stdout=subprocess.PIPE).stdout)
    for output in job["outputs"]:
        if output["path"] in (None, "-", '"-"'):
            return f"{output['flow']} is not written to a file, so a repeated task would double its rows"
    reason: str | None = job["shard_obstacle"]
    return reason


def run_shard(name: str, shard: str, options: list[str], folder: str) -> tuple[int, str, Any]:
    """Gives the job's status, messages and statistics. Raises only for what another attempt may cure."""
    with tempfile.TemporaryDirectory() as scratch:
        statistics = os.path.join(scratch, "statistics.json")
        done = subprocess.run([SparkFiles.get(name), *options, "--shard", shard, "--stats", statistics],
                              cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, errors="replace")
        if done.returncode in (FAULT_IN_JOB, WRONG_USAGE):
            return done.returncode, done.stderr, None
        if done.returncode != 0:
            raise RuntimeError(f"shard {shard} ended with status {done.returncode}: {done.stderr}")
        with open(statistics, encoding="utf-8") as file:
            return 0, done.stderr, json.load(file)


def total(values: Sequence[Any]) -> Any:
    """Adds up JSON values of one shape."""
    first = values[0]
    if isinstance(first, dict):
        return {key: total([value[key] for value in values]) for key in first}
    if isinstance(first, list):
        return [total(items) for items in zip(*values)]
    return sum(values) if isinstance(first, (int, float)) else first


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--shards", type=int, required=True)
    parser.add_argument("executable")
    parser.add_argument("options", nargs=argparse.REMAINDER, help="passed to the job")
    given = parser.parse_args()
    given.executable = os.path.abspath(given.executable)
    if given.shards < 1:
        parser.error("--shards must be at least 1")
    if reason := obstacle(given.executable):
        parser.error(reason)

    name, folder, start = os.path.basename(given.executable), os.getcwd(), time.monotonic()
    shards = [f"{number}/{given.shards}" for number in range(1, given.shards + 1)]
    with SparkContext(appName=name) as spark:
        spark.addFile(given.executable)
        options = ["--threads", spark.getConf().get("spark.task.cpus", "1"), *given.options]
        tasks = spark.parallelize(shards, len(shards))
        statuses, messages, statistics = zip(*tasks.map(lambda s: run_shard(name, s, options, folder)).collect())

    for shard, message in zip(shards, messages):
        if message:
            print(f"shard {shard}: {message}", end="", file=sys.stderr)
    if any(statuses):
        sys.exit(max(statuses))
    not_summed = {"format_version": statistics[0]["format_version"], "seconds": round(time.monotonic() - start, 3)}
    print(json.dumps({**total(statistics), **not_summed}, indent=2))


if __name__ == "__main__":
    main()
