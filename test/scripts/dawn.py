# SPDX-License-Identifier: Apache-2.0
"""Asks Dawn for Node whether it can make a pipeline. tools/oracles/tint installs it."""

import json
import os
import subprocess
import tempfile
import unittest
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from support import CACHE

PROGRAM = CACHE / "tint/pipelines"
CRASH = "Dawn crashes"

Json = dict[str, Any]


@dataclass
class Stage:
    kind: str  # "vertex", "fragment" or "compute".
    code: str
    name: str
    # The scalar type at each location of a vertex stage's inputs, or a fragment stage's outputs.
    locations: dict[int, str] = field(default_factory=dict)
    constants: dict[str, float] = field(default_factory=dict)


def require_dawn() -> None:
    if not PROGRAM.exists():
        required = "UMBER_ORACLES" in os.environ
        raise (AssertionError if required else unittest.SkipTest)("needs tools/oracles/tint")


def question(
    stages: list[Stage],
    layout: Json | None,
    features: list[str] | None = None,
    level: str = "core",
    limits: Json | None = None,
) -> Json:
    """Without a layout, Dawn makes its own. Without features, the device has them all."""
    job: Json = {
        "layout": layout,
        "device": {"featureLevel": level, "features": features, "limits": limits or {}},
    }
    for stage in stages:
        job[stage.kind] = {
            "code": stage.code,
            "entryPoint": stage.name,
            "constants": stage.constants,
        }
        if stage.kind == "vertex":
            formats = {"i32": "sint32", "u32": "uint32"}
            attributes = [
                {"shaderLocation": at, "offset": 0, "format": formats.get(scalar, "float32")}
                for at, scalar in stage.locations.items()
            ]
            job["buffers"] = [{"arrayStride": 4, "attributes": attributes}]
        if stage.kind == "fragment":
            formats = {"i32": "r8sint", "u32": "r8uint"}
            job["targets"] = [
                {"format": formats.get(stage.locations[at], "r8unorm")}
                if at in stage.locations
                else None
                for at in range(min(max(stage.locations, default=-1) + 1, 64))
            ]
    return job


def ask(questions: list[Json]) -> list[str]:
    """Dawn's first error for each, or an empty string."""
    answers: list[str] = []
    while len(answers) < len(questions):
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder) / "answers.jsonl"
            # Dawn's memory grows with each pipeline, so a process gets only so many.
            batch = json.dumps(questions[len(answers):][:2000])
            run = subprocess.run(
                [PROGRAM, file], input=batch, text=True, capture_output=True, errors="replace"
            )
            if not file.exists():
                raise RuntimeError(f"Dawn did not start: {run.stderr}")
            # A question is blamed only when it had a fresh process to itself.
            answers += [json.loads(line) for line in file.read_text().split("\n") if line] or [
                CRASH
            ]
    return answers
