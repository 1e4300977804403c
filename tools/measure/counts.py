# SPDX-License-Identifier: Apache-2.0
"""Instruction counts of whole compiles: the command, less `umber --version`."""

import concurrent.futures
import os
import statistics
from pathlib import Path

from measure.common import (
    OUTPUTS,
    SHARED,
    UMBER,
    benchmark_shaders,
    compile_command,
    instructions,
    read_table,
)

PEERS = {"tint": "Tint", "naga": "naga 22"}
PHASES = {
    "reader": "umber::reader::Read(*",
    "resolver": "umber::resolver::Resolve(*",
    "lowering": "umber::transform::Lower(*",
    "lowering and writer": "umber::GenerateAll(*",
}

Counts = dict[tuple[str, str], int]  # By shader and output.
PerByte = dict[str, dict[str, float]]  # Geometric means, by output and compiler.


def measure(umber: Path, shaders: list[Path], outputs: list[str]) -> Counts:
    start_up = instructions([umber, "--version"])
    jobs = [(shader, output) for output in outputs for shader in shaders]
    with concurrent.futures.ThreadPoolExecutor(os.cpu_count()) as pool:
        totals = pool.map(lambda job: instructions(compile_command(job[0], job[1], umber)), jobs)
        return {(job[0].name, job[1]): total - start_up for job, total in zip(jobs, totals)}


def compare_with_peers(umber: Path = UMBER, outputs: list[str] = OUTPUTS) -> PerByte:
    shaders = benchmark_shaders()
    ours = measure(umber, shaders, outputs)
    theirs = {
        (row["peer"], row["shader"], row["output"]): int(row["instructions"])
        for row in read_table(SHARED / "baselines.tsv")
        if row["instructions"].isdigit()
    }
    means: PerByte = {}
    for output in outputs:
        titles = "".join(f"{name:>14}{'times':>7}" for name in PEERS.values())
        print(f"\n{output:44}{'Umber':>12}{'a byte':>8}{titles}")
        per_byte: dict[str, list[float]] = {name: [] for name in ["Umber", *PEERS.values()]}
        ratios: dict[str, list[float]] = {peer: [] for peer in PEERS}
        for shader in shaders:
            total, size = ours[shader.name, output], shader.stat().st_size
            per_byte["Umber"].append(total / size)
            line = f"{shader.stem:44}{total:12,}{total / size:8.0f}"
            for peer, name in PEERS.items():
                if baseline := theirs.get((peer, shader.name, output)):
                    per_byte[name].append(baseline / size)
                    ratios[peer].append(baseline / total)
                    line += f"{baseline:14,}{baseline / total:7.1f}"
            print(line)
        means[output] = {name: statistics.geometric_mean(row) for name, row in per_byte.items()}
        times = "".join(f"{statistics.geometric_mean(ratios[peer]):21.1f}" for peer in PEERS)
        print(f"{'geometric mean':56}{means[output]['Umber']:8.0f}{times}")
    return means


def phases() -> None:
    """Each phase's share of a compile to SPIR-V, as a mean over the shaders."""
    shaders = benchmark_shaders()
    totals = measure(UMBER, shaders, ["spirv"])
    shares = {
        phase: statistics.mean(
            instructions(compile_command(shader, "spirv"), pattern) / totals[shader.name, "spirv"]
            for shader in shaders
        )
        for phase, pattern in PHASES.items()
    }
    shares["writer"] = shares.pop("lowering and writer") - shares["lowering"]
    shares["command line"] = 1 - sum(shares.values())
    for phase, share in shares.items():
        print(f"{phase:16}{share:6.0%}")
