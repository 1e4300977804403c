# SPDX-License-Identifier: Apache-2.0
"""Wall-clock measurements. They need a machine with nothing else to do."""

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
            shutil.copy(shader, f"{folder}/{copy}-{shader.name}")
            for copy in range(100)
            for shader in benchmark_shaders()
        ]

        def seconds(jobs: int) -> float:
            start = time.perf_counter()
            run([UMBER, *inputs, "-f", "spirv", "--output-dir", "out", "-j", str(jobs)], folder)
            elapsed = time.perf_counter() - start
            shutil.rmtree(f"{folder}/out")
            return elapsed

        runs = [(seconds(1), seconds(2)) for _ in range(7)]
    one, two = min(pair[0] for pair in runs), min(pair[1] for pair in runs)
    print(f"{len(inputs)} files: {one:.3f} s on one core, {two:.3f} s on two: {one / two:.2f}x")
