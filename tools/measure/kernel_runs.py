# SPDX-License-Identifier: Apache-2.0
"""Runs the folder of tools/kernels: first a rehearsal on lavapipe, and only then on a GPU."""

import hashlib
import json
import os
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from statistics import geometric_mean, median
from typing import Any

from measure.common import run
from measure.workloads import WORKLOADS

REHEARSED = "rehearsed.txt"
# As shares of the greatest value. A driver may fuse and reorder arithmetic.
TOLERANCE = 1e-4
HALF_TOLERANCE = 1e-2
SHORTEST_MICROSECONDS = 30  # Below this, a dispatch is mostly its launch.


@dataclass
class Kernel:
    name: str
    plan: str
    modules: dict[str, Path]  # By variant. Results are compared with the first one's.
    run: dict[str, float] = field(default_factory=dict)
    compile: dict[str, list[float]] = field(default_factory=dict)

    def seal(self, variant: str) -> str:
        return hashlib.sha256(self.plan.encode() + self.modules[variant].read_bytes()).hexdigest()

    def job(self, variants: list[str]) -> dict[str, Any]:
        return {**json.loads(self.plan), "modules": [str(self.modules[each]) for each in variants]}

    def disagreeing(self, variants: list[str], differences: list[float]) -> list[str]:
        has_half = any(buffer["is_half"] and buffer["role"] == "output"
                       for buffer in json.loads(self.plan)["buffers"])
        return [variant for variant, difference in zip(variants, differences)
                if difference > (HALF_TOLERANCE if has_half else TOLERANCE)]


def read_folder(folder: Path, only: str, variants: str) -> list[Kernel]:
    kernels = []
    for plan in sorted(folder.glob("*/plan.json")):
        paths = sorted(plan.parent.glob("*.spv"), key=lambda path: (path.stem != "tint", path))
        modules = {path.stem: path for path in paths if re.search(variants, path.stem)}
        if modules and re.search(only, plan.parent.name):
            kernels.append(Kernel(plan.parent.name, plan.read_text(), modules))
    if not kernels:
        sys.exit(f"{folder} has no such kernel")
    return kernels


def read_seals(folder: Path) -> set[str]:
    return set((folder / REHEARSED).read_text().split()) if (folder / REHEARSED).exists() else set()


def call(runner: Path, kernels: list[dict[str, Any]], **settings: Any) -> list[Any]:
    lines = run([runner], stdin=json.dumps({"kernels": kernels, **settings})).stdout
    return [json.loads(line) for line in lines.splitlines()]


def rehearse(folder: Path, kernels: list[Kernel], runner: Path) -> bool:
    """Seals each module that ends on the CPU with the right results. Says whether all did."""
    all_agree = True
    for kernel in kernels:
        seals = read_seals(folder)
        first, *others = kernel.modules
        variants = [first, *(each for each in others if kernel.seal(each) not in seals)]
        if len(variants) == 1 and kernel.seal(first) in seals:
            continue
        [result] = call(runner, [kernel.job(variants)], needs_cpu=True, small=True, dispatch=True)
        wrong = kernel.disagreeing(variants, result["difference"])
        with (folder / REHEARSED).open("a") as file:
            file.writelines(kernel.seal(each) + "\n" for each in variants if each not in wrong)
        print(kernel.name, f"WRONG: {' '.join(wrong)}" if wrong else "ends and agrees", flush=True)
        all_agree = all_agree and not wrong
    return all_agree


def time_compiles(kernels: list[Kernel], runner: Path, rounds: int, robust: bool) -> None:
    """A process for each variant and round, so that the driver never sees a module twice."""
    def compile_all(variant: str, turn: int) -> list[tuple[Kernel, str, float]]:
        # The first pipeline of a process pays for starting the compiler, so the order turns.
        chosen = [kernel for kernel in kernels if variant in kernel.modules]
        start = turn * len(chosen) // rounds
        chosen = chosen[start:] + chosen[:start]
        results = call(runner, [kernel.job([variant]) for kernel in chosen], needs_cpu=False,
                       robust=robust)
        return [(kernel, variant, result["compile"][0]) for kernel, result in zip(chosen, results)]

    variants = all_variants(kernels)
    with ThreadPoolExecutor(max((os.cpu_count() or 1) // 4, 1)) as pool:
        # The variants turn too, so that none always starts first or has the same neighbours.
        tasks = [pool.submit(compile_all, variants[(turn + i) % len(variants)], turn)
                 for turn in range(rounds) for i in range(len(variants))]
    for task in tasks:
        for kernel, variant, time in task.result():
            kernel.compile.setdefault(variant, []).append(time / 1000)


def all_variants(kernels: list[Kernel]) -> list[str]:
    return list(dict.fromkeys(variant for kernel in kernels for variant in kernel.modules))


def report(title: str, rows: dict[str, dict[str, float]], variants: list[str],
           shortest: float = 0) -> None:
    width = max(map(len, [title, *rows]))
    print(f"\n{title:{width}}", *(f"{variant:>10}" for variant in variants))
    for name, times in rows.items():
        print(f"{name:{width}}",
              *(f"{times[each]:10.1f}" if each in times else " " * 10 for each in variants))
    for base in [each for each in ("tint", "unguarded") if each in variants]:
        for variant in [each for each in variants if each not in ("tint", base)]:
            ratios = [times[variant] / times[base] for times in rows.values()
                      if variant in times and base in times and max(times.values()) > shortest]
            if ratios:
                print(f"{variant} over {base}: {geometric_mean(ratios):.3f} for {len(ratios)} "
                      f"kernels, from {min(ratios):.2f} to {max(ratios):.2f}")


def measure(folder: Path, kernels: list[Kernel], runner: Path, *, rounds: int, compile_rounds: int,
            small: bool, robust: bool) -> bool:
    """Prints the times. Says whether all results agree."""
    seals = read_seals(folder)
    for kernel in kernels:
        for variant, path in kernel.modules.items():
            if kernel.seal(variant) not in seals:
                sys.exit(f"{path} has not passed a rehearsal with this plan")
    os.environ.update({"__GL_SHADER_DISK_CACHE": "0", "MESA_SHADER_CACHE_DISABLE": "true"})
    results = call(runner, [kernel.job(list(kernel.modules)) for kernel in kernels],
                   needs_cpu=False, small=small, robust=robust, dispatch=True, rounds=rounds)
    print(f"{results[0]['device']}, robust buffer access {'on' if robust else 'off'}")
    all_agree = True
    greatest = 0
    for kernel, result in zip(kernels, results):
        kernel.run = dict(zip(kernel.modules, result["run"]))
        if WORKLOADS[kernel.name].has_race:
            print(f"{kernel.name} has a race, so its results are not compared.")
            continue
        greatest = max(greatest, *result["difference"])
        for variant in kernel.disagreeing(list(kernel.modules), result["difference"]):
            print(f"WRONG: {kernel.name} {variant}, {result['difference']}")
            all_agree = False
    print(f"The results differ by at most {greatest:.1e} of the greatest value.")
    variants = all_variants(kernels)
    report("Run time, us", {each.name: each.run for each in kernels}, variants,
           SHORTEST_MICROSECONDS)
    if compile_rounds > 0:
        time_compiles(kernels, runner, compile_rounds, robust)
        # Not the least: a rare fast round moves a mean of those by several percent.
        medians = {kernel.name: {name: median(times) for name, times in kernel.compile.items()}
                   for kernel in kernels}
        report("The driver's time, ms", medians, variants)
    return all_agree
