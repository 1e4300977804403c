# SPDX-License-Identifier: Apache-2.0
"""Layouts and verdicts on pipelines, against Dawn's. With UMBER_THOROUGH=1, on all the cases."""

import gzip
import itertools
import json
import os
import re
import subprocess
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random

import dawn
from dawn import Json, Stage
from pipeline_mutants import Generator, mutate_layout
from support import CORPORA, ROOT, UMBER, FolderTest

THOROUGH = os.environ.get("UMBER_THOROUGH") == "1"


def umber(*arguments: object) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [UMBER, *map(str, arguments)], capture_output=True, text=True, errors="replace"
    )


def override_flags(stage: Stage) -> list[str]:
    return [f"--overrides={key}={float(value)}" for key, value in stage.constants.items()]


def stage_of(entry: Json, case: Json) -> Stage:
    values = entry["inputs" if entry["stage"] == "vertex" else "outputs"]
    scalars = {v["location"]: v["scalar"] for v in values if v.get("location") is not None}
    return Stage(entry["stage"], case["source"], entry["name"], scalars, case.get("constants", {}))


def vertex_stage_for(fragment: Json, reflection: Json) -> Stage:
    """Dawn has no pipeline of a fragment stage alone, so this one feeds it."""
    members = ["@builtin(position) p: vec4f"]
    for value in fragment["inputs"]:
        if value.get("location") is not None:
            members.append(
                f"@location({value['location']}) @interpolate({value['interpolation']}, "
                f"{value['sampling']}) v{value['location']}: "
                f"{reflection['types'][value['type']]['name']}"
            )
    code = f"struct Out {{ {', '.join(members)} }} @vertex fn main() -> Out {{ return Out(); }}"
    return Stage("vertex", ("enable f16;" if "f16" in code else "") + code, "main")


class DawnPipelinesTest(FolderTest):
    maxDiff = None

    def setUp(self) -> None:
        dawn.require_dawn()
        super().setUp()

    def outputs(self, files: list[str], *flags: str) -> list[Json | None]:
        """The JSON that Umber gives for each file, or None where it reports an error."""
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run(
                [UMBER, *files, "--output-dir", folder, *flags],
                cwd=self.folder,
                capture_output=True,
            )
            paths = [Path(folder, file).with_suffix(".json") for file in files]
            return [json.loads(path.read_text()) if path.exists() else None for path in paths]

    def pipelines_of(self, cases: list[Json]) -> Iterator[tuple[str, list[Stage], Json | None]]:
        """A name, Dawn's stages and our layout, for each entry point and each pair."""
        files = [f"{i}.wgsl" for i in range(len(cases))]
        for file, case in zip(files, cases):
            self.write(file, case["source"].encode(errors="surrogatepass"))
        # Entry points that need the same flags share one run.
        alone: dict[tuple[str, ...], list[tuple[str, str, list[Stage]]]] = defaultdict(list)
        for file, case, reflection in zip(files, cases, self.outputs(files, "-f", "reflection")):
            assert reflection is not None, case["id"]
            stages = [stage_of(entry, case) for entry in reflection["entry_points"]]
            for entry, stage in zip(reflection["entry_points"], stages):
                feeder = [vertex_stage_for(entry, reflection)] if stage.kind == "fragment" else []
                alone["--entry-point", stage.name, *override_flags(stage)].append(
                    (file, f"{case['id']} {stage.name}", [*feeder, stage])
                )
            for vertex, fragment in itertools.product(stages, stages):
                if (vertex.kind, fragment.kind) != ("vertex", "fragment"):
                    continue
                # To reflect the code, Umber must generate it, and so validates it too.
                pair = f"{vertex.name},{fragment.name}"
                run = umber(
                    self.folder / file,
                    "--pipeline",
                    pair,
                    *override_flags(vertex),
                    "-f",
                    "layout",
                    "--reflection",
                    os.devnull,
                    "--validate",
                )
                yield f"{case['id']} {pair}", [vertex, fragment], json.loads(run.stdout or "null")
        for flags, group in alone.items():
            layouts = self.outputs([file for file, _, _ in group], "-f", "layout", *flags)
            for (_, name, stages), layout in zip(group, layouts):
                yield name, stages, layout

    def check_layouts(self, cases: list[Json]) -> None:
        """What Dawn can make with a layout of its own, it must make with ours, on a device that
        has only the features and limits that ours asks for."""
        pipelines = list(self.pipelines_of(cases))
        answers = iter(
            dawn.ask(
                [
                    dawn.question(
                        stages, ours, ours["requiredFeatures"], limits=ours["requiredLimits"]
                    )
                    for _, stages, ours in pipelines
                    if ours
                ]
            )
        )
        doubtful = [
            (f"{name}: {fault}", stages)
            for name, stages, ours in pipelines
            if (fault := next(answers) if ours else "Umber refuses it")
        ]
        excuses = dawn.ask([dawn.question(stages, None) for _, stages in doubtful])
        wrong = [fault for (fault, _), excuse in zip(doubtful, excuses) if not excuse]
        reasons = Counter(
            re.sub(r'\d+|".*?"|::\w+', "", excuse)[:70] for excuse in excuses if excuse
        )
        print(
            f"\n{len(pipelines) - len(doubtful)} pipelines made with our layout, {len(wrong)} "
            f"not; Dawn cannot make {reasons.total()} with its own: {reasons.most_common(8)}"
        )
        self.assertEqual(wrong, [])
        self.assertGreater(len(pipelines), 2 * len(doubtful))

    def test_dawn_takes_the_layouts_of_the_samples(self) -> None:
        files = sorted((ROOT / "samples").rglob("*.wgsl"))
        self.check_layouts(
            [
                {"id": file.name, "source": file.read_text()}
                for file in files
                if umber(file, "--parse-only").returncode == 0
            ]
        )

    def test_dawn_takes_the_layouts_of_the_corpora(self) -> None:
        if not CORPORA.exists():
            self.skipTest(f"{CORPORA} is absent")
        cases = [
            json.loads(line)
            for path in sorted(CORPORA.glob("translation/*.jsonl.gz"))
            for line in gzip.open(path)
        ]
        benchmarks = [
            {"id": path.name, "source": path.read_text()}
            for path in sorted(CORPORA.glob("benchmark/*.wgsl"))
        ]
        self.check_layouts(benchmarks + cases if THOROUGH else Random(1).sample(cases, 100))

    def test_verdicts_on_mutants_are_dawns(self) -> None:
        questions, verdicts, labels = [], [], []
        for seed in range(3000 if THOROUGH else 200):
            random = Random(seed)
            generator = Generator(random)
            stages = generator.stages()
            level, limits = generator.device()
            files = [self.write(f"{stage.kind}.wgsl", stage.code) for stage in stages]
            device = self.write("limits.json", json.dumps({"featureLevel": level, **limits}))
            arguments = [
                *files,
                "--pipeline",
                ",".join(stage.name for stage in stages),
                "-f",
                "layout",
                *override_flags(stages[0]),
                "--limits",
                device,
            ]
            run = umber(*arguments)
            # Dawn's own layout has only filtering samplers, so it is the judge only if there is no
            # other. With higher limits than the device's, we may still have a layout to offer.
            offered = run if run.returncode == 0 else umber(*arguments[:-2])
            layouts = [json.loads(offered.stdout) if offered.returncode == 0 else None]
            runs = [run]
            for _ in range(2 if run.returncode == 0 else 0):
                layouts.append(mutant := json.loads(run.stdout))
                mutate_layout(mutant, random)
                runs.append(
                    umber(*arguments, "--layout", self.write("layout.json", json.dumps(mutant)))
                )
            for index, (layout, result) in enumerate(zip(layouts, runs)):
                self.assertIn(result.returncode, (0, 1), f"seed {seed}: {result.stderr}")
                questions.append(dawn.question(stages, layout, None, level, limits))
                verdicts.append(result.stderr if result.returncode != 0 else "")
                labels.append(f"seed {seed}, layout {index}, {level}")
        answers = dawn.ask(questions)
        wrong = [
            f"{label}: Umber says {ours[:300]!r}, and Dawn {theirs[:300]!r}"
            for label, ours, theirs in zip(labels, verdicts, answers)
            if bool(ours) != bool(theirs) or theirs == dawn.CRASH
        ]
        codes = Counter(
            next(
                (
                    line.rpartition("[")[2][:-1]
                    for line in verdict.split("\n")
                    if ": error: " in line
                ),
                "accepted",
            )
            for verdict in verdicts
        )
        print(f"\n{len(wrong)} of {len(verdicts)} verdicts differ from Dawn's: {dict(codes)}")
        self.assertEqual(wrong, [])
        # Each kind of rule decides some verdicts, and no shader is wrong by itself.
        self.assertEqual(
            set(codes),
            {
                "accepted",
                "binding-conflict",
                "compatibility-mode",
                "invalid-layout",
                "layout-mismatch",
                "pipeline-limit",
                "stage-interface",
                "vertex-attribute",
            },
        )
