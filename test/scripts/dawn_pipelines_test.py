# SPDX-License-Identifier: Apache-2.0
"""Layouts and verdicts on pipelines, against Dawn's. With UMBER_THOROUGH=1, on all the cases."""

import gzip
import json
import os
import subprocess
from collections import Counter
from collections.abc import Iterator
from random import Random

import dawn
from dawn import Json, Stage
from pipeline_mutants import Generator, mutate_layout
from support import ROOT, UMBER, FolderTest

THOROUGH = os.environ.get("UMBER_THOROUGH") == "1"
CORPUS = ROOT.parent / "shared/corpus"


def umber(*arguments: object) -> subprocess.CompletedProcess[str]:
    return subprocess.run([UMBER, *map(str, arguments)], capture_output=True, text=True, errors="replace")


def override_flags(stage: Stage) -> list[str]:
    return [f"--overrides={key}={float(value)}" for key, value in stage.constants.items()]


def vertex_stage_for(fragment: Json, reflection: Json) -> Stage:
    """Dawn has no pipeline of a fragment stage alone, so this one feeds it."""
    members = ["@builtin(position) p: vec4f"]
    for value in fragment["inputs"]:
        if "location" in value and value["location"] is not None:
            members.append(f"@location({value['location']}) @interpolate({value['interpolation']}, "
                           f"{value['sampling']}) v{value['location']}: "
                           f"{reflection['types'][value['type']]['name']}")
    code = f"struct Out {{ {', '.join(members)} }} @vertex fn main() -> Out {{ return Out(); }}"
    return Stage("vertex", ("enable f16;" if "f16" in code else "") + code, "main")


class DawnPipelinesTest(FolderTest):
    maxDiff = None

    def setUp(self) -> None:
        dawn.require_dawn()
        super().setUp()

    def pipelines_of(self, source: str, constants: Json) -> Iterator[tuple[list[str], list[Stage]]]:
        """Umber's arguments, and Dawn's stages, for each entry point and each pair."""
        file = str(self.write("shader.wgsl", source.encode(errors="surrogatepass")))
        reflection = json.loads(umber(file, "-f", "reflection").stdout)
        stages = []
        for entry in reflection["entry_points"]:
            values = entry["inputs" if entry["stage"] == "vertex" else "outputs"]
            locations = {v["location"]: v["scalar"] for v in values if v.get("location") is not None}
            stage = Stage(entry["stage"], source, entry["name"], locations, constants)
            stages.append(stage)
            feeder = [vertex_stage_for(entry, reflection)] if stage.kind == "fragment" else []
            yield [file, "--entry-point", stage.name, *override_flags(stage)], [*feeder, stage]
        for vertex in (stage for stage in stages if stage.kind == "vertex"):
            for fragment in (stage for stage in stages if stage.kind == "fragment"):
                names = f"{vertex.name},{fragment.name}"
                yield [file, "--pipeline", names, *override_flags(vertex)], [vertex, fragment]

    def check_layouts(self, cases: list[Json]) -> None:
        """What Dawn can make with a layout of its own, it must make with ours, on a device that has
        only the features that ours asks for. The code of each such pair must be valid too."""
        names, ours, faults, automatic = [], [], [], []
        for case in cases:
            for arguments, stages in self.pipelines_of(case["source"], case.get("constants", {})):
                run = umber(*arguments, "-f", "layout")
                layout = json.loads(run.stdout) if run.returncode == 0 else None
                if layout and "--pipeline" in arguments:
                    run = umber(*arguments, "-f", "none", "--validate")
                names.append(f"{case['id']} {arguments[2]}")
                faults.append(run.stderr if run.returncode != 0 else "")
                automatic.append(dawn.question(stages, None))
                ours.append(layout and dawn.question(stages, layout, layout["requiredFeatures"],
                                                     limits=layout["requiredLimits"]))
        answers = iter(dawn.ask([question for question in ours if question]))
        faults = [(question and next(answers)) or fault for question, fault in zip(ours, faults)]
        doubtful = [i for i, fault in enumerate(faults) if fault]
        excuses = dawn.ask([automatic[i] for i in doubtful])
        wrong = [f"{names[i]}: {faults[i]}" for i, excuse in zip(doubtful, excuses) if not excuse]
        print(f"\n{len(names) - len(doubtful)} pipelines made with our layout, {len(wrong)} not; "
              f"Dawn cannot make {len(doubtful) - len(wrong)} with its own")
        self.assertEqual(wrong, [])
        self.assertGreater(len(names), 2 * len(doubtful))

    def test_dawn_takes_the_layouts_of_the_samples(self) -> None:
        files = sorted((ROOT / "samples").rglob("*.wgsl"))
        self.check_layouts([{"id": file.name, "source": file.read_text()} for file in files
                            if umber(file, "--parse-only").returncode == 0])

    def test_dawn_takes_the_layouts_of_the_corpora(self) -> None:
        if not CORPUS.exists():
            self.skipTest(f"{CORPUS} is absent")
        cases = [json.loads(line) for path in sorted(CORPUS.glob("translation/*.jsonl.gz"))
                 for line in gzip.open(path)]
        benchmarks = [{"id": path.name, "source": path.read_text()}
                      for path in sorted(CORPUS.glob("benchmark/*.wgsl"))]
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
            arguments = [*files, "--pipeline", ",".join(stage.name for stage in stages), "-f", "layout",
                         *override_flags(stages[0]), "--limits", device]
            run = umber(*arguments)
            # Dawn's own layout has only filtering samplers, so it is the judge only if there is no
            # other. With higher limits than the device's, we may still have a layout to offer.
            offered = run if run.returncode == 0 else umber(*arguments[:-2])
            layouts = [json.loads(offered.stdout) if offered.returncode == 0 else None]
            runs = [run]
            for _ in range(2 if run.returncode == 0 else 0):
                layouts.append(mutant := json.loads(run.stdout))
                mutate_layout(mutant, random)
                runs.append(umber(*arguments, "--layout", self.write("layout.json", json.dumps(mutant))))
            for index, (layout, result) in enumerate(zip(layouts, runs)):
                self.assertIn(result.returncode, (0, 1), f"seed {seed}: {result.stderr}")
                questions.append(dawn.question(stages, layout, None, level, limits))
                verdicts.append(result.stderr if result.returncode != 0 else "")
                labels.append(f"seed {seed}, layout {index}, {level}")
        answers = dawn.ask(questions)
        wrong = [f"{label}: Umber says {ours[:300]!r}, and Dawn {theirs[:300]!r}"
                 for label, ours, theirs in zip(labels, verdicts, answers)
                 if bool(ours) != bool(theirs) or theirs == dawn.CRASH]
        codes = Counter(next((line.rpartition("[")[2][:-1] for line in verdict.split("\n")
                              if ": error: " in line), "accepted") for verdict in verdicts)
        print(f"\n{len(verdicts) - len(wrong)} of {len(verdicts)} verdicts are Dawn's: {dict(codes)}")
        self.assertEqual(wrong, [])
        # Each kind of rule decides some verdicts, and no shader is wrong by itself.
        self.assertEqual(set(codes), {
            "accepted", "binding-conflict", "compatibility-mode", "invalid-layout", "layout-mismatch",
            "pipeline-limit", "stage-interface", "vertex-attribute"})
