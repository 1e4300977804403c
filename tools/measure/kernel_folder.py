# SPDX-License-Identifier: Apache-2.0
"""Writes the folder of tools/kernels: each KERNEL/plan.json and KERNEL/VARIANT.spv."""

import gzip
import json
import random
import re
import struct
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from measure.common import CACHE, SHARED, run
from measure.workloads import WORKLOADS

CORPUS = SHARED / "corpus/kernels/doppler.jsonl.gz"
FORMATS = {"f32": "f", "f16": "e", "u32": "I", "i32": "i"}


@dataclass(frozen=True)
class Kernel:
    name: str
    source: str
    entry: str


def read_corpus(only: str) -> list[Kernel]:
    if not CORPUS.is_file():
        sys.exit(f"{CORPUS} is absent")
    kernels = []
    with gzip.open(CORPUS) as file:
        for row in map(json.loads, file):
            name = Path(row["id"].split("#")[0]).stem
            name += "" if row["entry"] == "main" else "." + row["entry"]
            kernels.append(Kernel(name, row["source"], row["entry"]))
    return [kernel for kernel in kernels if re.search(only, kernel.name)]


def plan_buffer(kernel: Kernel, variable: Any, types: Any) -> dict[str, Any]:
    workload = WORKLOADS[kernel.name]
    store_type = types[variable["type"]]
    if variable["kind"] == "uniform-buffer":
        values = dict(workload.uniforms)
        pattern = bytearray((store_type["size"] + 15) // 16 * 16)
        for member in store_type["members"]:
            struct.pack_into("<" + FORMATS[types[member["type"]]["kind"]], pattern,
                             member["offset"], values.pop(member["name"], 0))
        if values:
            sys.exit(f"{kernel.name} has no uniform named {', '.join(values)}")
        role, size, code = "uniform", len(pattern), ""
    else:
        data = workload.buffers[variable["name"]]
        role = "input" if variable["access"] == "read" else "output"
        size = data.count * store_type["stride"]
        code = FORMATS.get(types[store_type["element"]]["kind"], "")
        pattern = bytearray(data.make(random.Random(variable["binding"]), code))
    return {"name": variable["name"], "binding": variable["binding"], "role": role, "size": size,
            "is_half": code == "e", "pattern": pattern.hex()}


def plan(kernel: Kernel, reflection: Any) -> dict[str, Any]:
    entry = next(each for each in reflection["entry_points"] if each["name"] == kernel.entry)
    variables = [reflection["variables"][index] for index in entry["variables"]]
    return {"workgroups": WORKLOADS[kernel.name].workgroups,
            "buffers": [plan_buffer(kernel, variable, reflection["types"])
                        for variable in variables if "binding" in variable]}


def write_umber(folder: Path, kernels: list[Kernel], umber: Path,
                variants: dict[str, list[str]]) -> None:
    with tempfile.NamedTemporaryFile("w", suffix=".wgsl") as source:
        for kernel in kernels:
            Path(source.name).write_text(kernel.source)
            reflection = json.loads(run([umber, source.name, "--format", "reflection"]).stdout)
            (folder / kernel.name).mkdir(parents=True, exist_ok=True)
            (folder / kernel.name / "plan.json").write_text(json.dumps(plan(kernel, reflection)))
            for variant, flags in variants.items():
                run([umber, source.name, "--entry-point", kernel.entry, "--entry-point-name",
                     "main", *flags, "-o", folder / kernel.name / f"{variant}.spv"])


def as_planned(assembly: str, bindings: dict[str, int]) -> str:
    """Undoes Dawn's numbering of the bindings, and drops the names, as Dawn does by default."""
    pattern = r"(%\w+) = OpVariable %_ptr_(?:Uniform|StorageBuffer)_(\w+?)_block"
    names = dict(re.findall(pattern, assembly))
    assembly = re.sub(r"(%\w+) Binding \d+",
                      lambda match: f"{match[1]} Binding {bindings[names[match[1]]]}", assembly)
    return re.sub(r" *Op(Member)?Name .*\n", "", assembly).replace('"dawn_entry_point"', '"main"')


def write_tint(folder: Path, kernels: list[Kernel]) -> None:
    for kernel in kernels:
        job = [{"code": kernel.source, "entryPoint": kernel.entry, "constants": {}}]
        dump = run(["node", CACHE / "tint/dump.mjs"], stdin=json.dumps(job)).stdout
        buffers = json.loads((folder / kernel.name / "plan.json").read_text())["buffers"]
        assembly = as_planned(dump[dump.index("; SPIR-V"):],
                              {buffer["name"]: buffer["binding"] for buffer in buffers})
        run(["spirv-as", "--target-env", "spv1.3", "-o", folder / kernel.name / "tint.spv", "-"],
            stdin=assembly)
