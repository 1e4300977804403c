# SPDX-License-Identifier: Apache-2.0
"""Windows, under Wine, and aarch64, under qemu, give the bytes and verdicts that x86-64 gives.

Each valid hostile shape goes to one format, in turn. With UMBER_ALL_FORMATS set, it goes to all.
"""

import base64
import gzip
import json
import os
import random
import shutil
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle

import hostile_shapes as shapes
from hostile_test import FORMATS, WHOLE_MODULE_FORMATS
from platforms import AARCH64, WINDOWS, X86_64, PackageTest, Platform
from support import ROOT

CORPUS = ROOT.parent / "shared/corpus"
PLATFORMS = X86_64, AARCH64, WINDOWS

# These come from each system's own mathematics library.
FUNCTIONS = "acos asin asinh atan atanh cos cosh exp exp2 log log2 sin sinh tan tanh".split()


def sample(folder: str, count: int, key: str = "source") -> list[str]:
    """The values of `key` in some of the cases that have it."""
    paths = sorted(CORPUS.glob(f"{folder}/*.gz"))
    lines = [line for path in paths for line in gzip.open(path) if f'"{key}":'.encode() in line]
    return [json.loads(line)[key] for line in random.Random(1).sample(lines, count)]


def constant_calls() -> str:
    numbers = random.Random(1)
    calls = [
        f"{opening}{numbers.uniform(0.001, 0.999):.6f}{suffix})"
        for opening in [*(f"{name}(" for name in FUNCTIONS), "pow(0.7, ", "atan2(0.7, "]
        for suffix in ("", "f", "h") * 20
    ]
    body = "".join(f"o[{i}] = f32({call});" for i, call in enumerate(calls))
    results = "@group(0) @binding(1) var<storage, read_write> o: array<f32>;"
    return f"enable f16; {results} {shapes.main(body)}"


# A name, the source, the flags, and the diagnostic that must end it, if there is one.
Case = tuple[str, Callable[[], str], list[str], str]


def hostile_cases() -> Iterator[Case]:
    for code, most, source in shapes.LIMITS:
        yield f"{code}, below", partial(source, most), ["spirv"], ""
        yield f"{code}, above", partial(source, most + 1), ["spirv"], code
    for name, (code, make) in shapes.FRONT_END_SHAPES.items():
        yield name, make, ["none"], code
    for (name, (_, make)), turn in zip(shapes.VALID_SHAPES.items(), cycle(FORMATS)):
        for form in FORMATS if os.environ.get("UMBER_ALL_FORMATS") else [turn]:
            yield name, make, [form], ""
    for name, (flags, (code, make)) in shapes.OPTION_SHAPES.items():
        yield name, make, flags.split(), code
    for name, (code, make) in shapes.KERNEL_SHAPES.items():
        yield name, make, ["host"], code
    for name, (code, make) in shapes.FAILING_KERNEL_SHAPES.items():
        yield name, make, ["spirv"], code


class SameBytesTest(PackageTest):
    def compare(self, formats: list[str], least_files: int) -> None:
        """Compiles all that is in the folder `in`."""
        inputs = [f"in/{name}" for name in self.files("in")]

        def compile_all(platform: Platform) -> None:
            for form in formats:
                flags = ["-f", form, "--output-dir", f"{platform.name}/{form}"]
                result = self.call(*platform.command("umber"), *inputs, *flags)
                self.assertIn(result.status, (0, 1), result.errors[-2000:])
                self.write(f"{platform.name}/{form}.log", f"{result.errors}{result.status}")

        with ThreadPoolExecutor(2) as pool:
            list(pool.map(compile_all, PLATFORMS))
        count = len(list(self.folder.glob(f"{X86_64.name}/*/*")))
        self.assertGreaterEqual(count, least_files)
        for platform in PLATFORMS[1:]:
            with self.subTest(platform.name):
                self.succeed("diff", "--recursive", X86_64.name, platform.name)
        print(f"{len(inputs)} inputs, {count} outputs", end=" ", flush=True)

    def need_corpora(self) -> None:
        if not CORPUS.is_dir():
            self.skipTest("../shared is absent")

    def test_the_samples_and_constant_functions(self) -> None:
        shutil.copytree(ROOT / "samples/shaders", self.folder / "in")
        self.write("in/constants.wgsl", constant_calls())
        self.succeed(*X86_64.command("umber"), "in/constants.wgsl", "-f", "none")
        self.compare(FORMATS, 5 * len(FORMATS))

    def test_the_translation_corpus(self) -> None:
        self.need_corpora()
        shutil.copytree(CORPUS / "pitfalls", self.folder / "in")
        for path in CORPUS.glob("benchmark/*.wgsl"):
            shutil.copy(path, self.folder / "in")
        for index, text in enumerate(sample("translation", 200)):
            self.write(f"in/{index}.wgsl", text)
        self.compare([form for form in FORMATS if form not in WHOLE_MODULE_FORMATS], 1200)

    def test_the_validation_corpus(self) -> None:
        self.need_corpora()
        for index, text in enumerate(sample("validation", 1000)):
            self.write(f"in/{index}.wgsl", text.encode(errors="surrogatepass"))
        self.compare(["wgsl"], 200)

    def test_the_spirv_corpus(self) -> None:
        self.need_corpora()
        for index, text in enumerate(sample("spirv", 100, "spirv")):
            self.write(f"in/{index}.spv", base64.b64decode(text))
        self.compare(["wgsl"], 40)

    def check_hostile(self, case: Case) -> list[str]:
        name, make, (form, *flags), code = case
        source = make().encode()
        flags += ["-", "-f", form, "--diagnostics-format", "json"]
        if form not in WHOLE_MODULE_FORMATS and name not in shapes.FAILING_KERNEL_SHAPES:
            flags += ["--entry-point", "main"]
        commands = [platform.command("umber") for platform in PLATFORMS]
        expected, *others = (self.call(*umber, *flags, stdin=source) for umber in commands)
        faults = [
            f"{name}, {form}, {platform.name}: status {result.status}: {result.errors[:300]}"
            for platform, result in zip(PLATFORMS[1:], others)
            if result != expected
        ]
        if expected.status not in (0, 1) or (code and f'"{code}"' not in expected.errors):
            faults.append(f"{name}, {form}: status {expected.status}: {expected.errors[:300]}")
        return faults

    def test_the_hostile_shapes(self) -> None:
        cases = list(hostile_cases())
        self.assertTrue(all(platform.prefix for platform in PLATFORMS))  # Unpacks each just once.
        with ThreadPoolExecutor(2) as pool:
            faults = [fault for found in pool.map(self.check_hostile, cases) for fault in found]
        self.assertFalse(faults, "\n" + "\n".join(faults))
        print(f"{len(cases)} cases", end=" ", flush=True)
