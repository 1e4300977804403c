# SPDX-License-Identifier: Apache-2.0
"""Wall-clock measurements. They need a machine with nothing else to do."""

import concurrent.futures
import json
import shutil
import statistics
import tempfile
import time
from pathlib import Path

from measure.common import BUILD, CACHE, EMPTY_SHADER, UMBER, Command, benchmark_shaders, run

ROUNDS = 3


def time_ours(shaders: list[Path]) -> dict[str, float]:
    flags = ["--benchmark_format=json", "--benchmark_min_time=0.05",
             "--benchmark_filter=/(check|spirv)$"]
    report = json.loads(run([BUILD / "umber-benchmark", *flags, *shaders]).stdout)
    return {row["name"]: row["real_time"] for row in report["benchmarks"]}


def time_peer(name: str, timer: Command, shaders: list[Path]) -> dict[str, float]:
    """Less the time of an empty shader, which is mostly that of the API around the compiler."""
    with tempfile.TemporaryDirectory() as folder:
        empty = Path(folder, "empty.wgsl")
        empty.write_text(EMPTY_SHADER)
        *answers, overhead = run([*timer, *shaders, empty]).stdout.split()[-len(shaders) - 1:]
    return {
        f"{shader.stem}/{name}": float(answer) - float(overhead)
        for shader, answer in zip(shaders, answers)
        if answer != "refused"
    }


def peers() -> None:
    shaders = benchmark_shaders()
    least: dict[str, float] = {}
    for _ in range(ROUNDS):
        times = time_ours(shaders)
        times |= time_peer("naga 27", [BUILD / "umber-time-naga"], shaders)
        times |= time_peer("Tint", [CACHE / "tint/time.mjs"], shaders)
        least = {key: min(value, least.get(key, value)) for key, value in times.items()}

    columns = ["check", "spirv", "naga 27", "Tint"]
    print(f"{'microseconds':44}" + "".join(f"{column:>10}" for column in columns))
    for shader in shaders:
        row = [least.get(f"{shader.stem}/{column}", float("nan")) for column in columns]
        print(f"{shader.stem:44}" + "".join(f"{value:10.1f}" for value in row))
    for ours, peer in [("check", "naga 27"), ("check", "Tint"), ("spirv", "naga 27")]:
        stems = [shader.stem for shader in shaders if f"{shader.stem}/{peer}" in least]
        ratios = [least[f"{stem}/{peer}"] / least[f"{stem}/{ours}"] for stem in stems]
        ratio = statistics.geometric_mean(ratios)
        print(f"{ours} is {ratio:.1f} times as fast as {peer}'s front end ({len(stems)} shaders)")


def cores() -> None:
    """100 copies of each benchmark shader to SPIR-V files, on a file system in memory."""
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
        inputs = [
            str(shutil.copy(shader, f"{folder}/{copy}-{shader.name}"))
            for copy in range(100)
            for shader in benchmark_shaders()
        ]

        def seconds(jobs: int, *shares: list[str]) -> float:
            """A process for each share of the inputs, all at once."""
            flags = ["-f", "spirv", "--output-dir", "out", "-j", str(jobs)]
            with concurrent.futures.ThreadPoolExecutor() as pool:
                start = time.perf_counter()
                list(pool.map(lambda share: run([UMBER, *share, *flags], folder), shares))
                elapsed = time.perf_counter() - start
            shutil.rmtree(f"{folder}/out")
            return elapsed

        # Two processes that share nothing show what the machine allows.
        halves = inputs[: len(inputs) // 2], inputs[len(inputs) // 2:]
        rounds = [(seconds(1, inputs), seconds(2, inputs), seconds(1, *halves)) for _ in range(15)]
    print(f"{len(inputs)} files on one core: {statistics.median(row[0] for row in rounds):.2f} s")
    for column, name in [(1, "two threads"), (2, "two processes")]:
        low, median, high = statistics.quantiles(row[0] / row[column] for row in rounds)
        print(f"{name}: {median:.2f} times as fast (quartiles {low:.2f} and {high:.2f})")
