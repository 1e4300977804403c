# SPDX-License-Identifier: Apache-2.0
"""The fixed cost of a compile, its memory, and how both grow."""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from measure.common import (
    BUILD,
    EMPTY_SHADER,
    OUTPUTS,
    UMBER,
    Command,
    allocations,
    benchmark_shaders,
    compile_command,
    instructions,
    peak_heap,
    run,
)

Figures = dict[str, Callable[[Command], int]]

OUT = "@group(0) @binding(0) var<storage, read_write> out: array<u32>;\n"
MAIN = "@compute @workgroup_size(1) fn main() {{\n{}}}\n"


def lines(pattern: str, count: int) -> str:
    return "".join(pattern.format(i=f"{i:05}", n=i) + "\n" for i in range(count))


def declare_and_use(declaration: str, use: str) -> Callable[[int], str]:
    return lambda n: OUT + lines(declaration, n) + MAIN.format(lines(use, n))


SHAPES: dict[str, Callable[[int], str]] = {
    "functions": declare_and_use("fn f{i}(x: u32) -> u32 {{ return x + {n}; }}",
                                 "out[0] = f{i}(out[1]);"),
    "statements": declare_and_use("", "var v{i} = out[1]; if v{i} > {n} {{ out[0] += v{i}; }}"),
    "variables": declare_and_use("var<private> v{i} = {n}u;", "out[0] += v{i};"),
    "strided loops": declare_and_use(
        "", "let n{i} = out[{n}]; for (var i = 0u; i < n{i}; i += n{i}) {{ out[i + {n}] = i; }}"),
    "lengths": declare_and_use(
        "", "let v{i} = out[{n}]; if v{i} < arrayLength(&out) {{ out[v{i}] = {n}; }}"),
    "workgroup arrays": declare_and_use(
        "var<workgroup> w{i}: array<u32, 1>;",
        "w{i}[0] = {n}; workgroupBarrier(); out[0] += w{i}[0];"),
    "array values": declare_and_use(
        "", "let a{i} = array(out[1], {n}); out[0] += a{i}[out[2]];"),
    "entry points": lambda n: OUT + lines(
        "@compute @workgroup_size(1) fn main{i}() {{ out[0] = {n}; }}", n),
    "constants": declare_and_use("const c{i} = {n} * 3 + 1;", "out[0] += c{i};"),
    "struct members": lambda n: (
        OUT + "struct S {\n" + lines("m{i}: u32,", n) + "}\n"
        "@group(0) @binding(1) var<storage> s: S;\n" + MAIN.format(lines("out[0] += s.m{i};", n))),
}

# The jobs other than a plain compile. They take the shapes of `JOB_SHAPES`.
JOBS: dict[str, Callable[[Path], Command]] = {
    "minify": lambda shader: [*compile_command(shader, "wgsl"), "--minify"],
    "reflection": lambda shader: compile_command(shader, "reflection"),
    "layout": lambda shader: [*compile_command(shader, "layout"), "--limits", "default"],
    "lints": lambda shader: [*compile_command(shader, "check"), "-Wall"],
    "link": lambda shader: [*compile_command(shader, "check"), "--wesl"],
    "workarounds": lambda shader: [*compile_command(shader, "spirv"), "--workarounds", "all"],
    "pipeline": lambda shader: [*compile_command(shader, "spirv"), "--pipeline", "main"],
    "read SPIR-V": lambda shader: compile_command(shader.with_suffix(".spv"), "wgsl"),
    "format": lambda shader: [BUILD / "umber-format", shader],
}
JOB_SHAPES = ["functions", "statements", "struct members"]


def fixed_cost() -> None:
    def repeat(count: int) -> Command:
        return [BUILD / "umber-repeat", str(count), EMPTY_SHADER]

    figures: Figures = {"instructions": instructions, "allocations": allocations}
    for name, figure in figures.items():
        none, one, two = (figure(repeat(count)) for count in range(3))
        print(f"{name:14}{one - none:8,} in the first compile,{two - one:8,} in the second")


def memory() -> None:
    """Peak heap of the command, less that of --version: the worst over the targets."""
    start_up = peak_heap([UMBER, "--version"])
    print(f"{'':44}{'bytes':>12}{'a byte':>8}{'of 40 a byte + 256 KiB':>26}")
    for shader in benchmark_shaders():
        peak = max(peak_heap(compile_command(shader, output)) for output in OUTPUTS[1:]) - start_up
        size = shader.stat().st_size
        print(f"{shader.stem:44}{peak:12,}{peak / size:8.1f}{peak / (40 * size + 262144):26.0%}")


def scaling() -> None:
    """The cost of 5,000 of each over that of 500."""
    figures: Figures = {"instructions": instructions, "memory": peak_heap}
    start_up = {name: figure([UMBER, "--version"]) for name, figure in figures.items()}
    print(f"{'':30}" + "".join(f"{name:>14}" for name in figures))
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "small.wgsl"), Path(folder, "large.wgsl")
        for shape, make in SHAPES.items():
            small.write_text(make(500))
            large.write_text(make(5000))
            jobs: dict[str, Callable[[Path], Command]] = {
                output: partial(compile_command, output=output) for output in OUTPUTS[1:]}
            if shape in JOB_SHAPES:
                jobs |= JOBS
                for shader in small, large:
                    run([UMBER, shader, "-o", shader.with_suffix(".spv")])
            for job, command in jobs.items():
                ratios = [(figure(command(large)) - start_up[name])
                          / (figure(command(small)) - start_up[name])
                          for name, figure in figures.items()]
                print(f"{shape:18}{job:12}" + "".join(f"{ratio:14.1f}" for ratio in ratios))
