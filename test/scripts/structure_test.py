# SPDX-License-Identifier: Apache-2.0
"""Rules about the source tree itself."""

import re
import unittest
from pathlib import Path

from support import ROOT

# Each folder of src may include only from those before it. A part includes from another only if the
# build knows that it needs it.
CORE = "base ast builtin constant reader resolver copy transform writer reflect api".split()
BUILD = (ROOT / "src/CMakeLists.txt").read_text()
PARTS = re.findall(r"^set\(parts ([^)]*)\)", BUILD, re.MULTILINE)[0].split()
NEEDS = {part: needs.split() for part, needs in re.findall(r"set\((\w+)_needs ([^)]*)\)", BUILD)}
LAYERS = CORE + PARTS
REPORTING_LAYERS = LAYERS[: LAYERS.index("reflect")]
WRITERS = {"spirv", "msl", "hlsl", "glsl", "wgsl"}

# Codes of faults in Umber itself, which no input should reach.
UNREACHABLE_CODES = {"internal-error", "invalid-output"}

# Names of types, of vertex formats and of a pass of DXC, which only look like codes.
NOT_CODES = {
    "abstract-float", "abstract-int", "unorm10-10-10-2", "unorm8x4-bgra",
    "structurize-loop-exits-for-unroll",
}

CODE = r"[a-z][a-z0-9]*(?:-[a-z0-9]+)*"


def sources(folder: str) -> list[Path]:
    return sorted(path for path in (ROOT / folder).rglob("*") if path.suffix in {".cc", ".h"})


def layers_of(path: Path) -> tuple[str, ...]:
    """The folders of a path under src, in which the reader of SPIR-V counts as a part."""
    return Path(str(path).replace("src/reader/spirv/", "src/spirv_reader/")).parts


def includes(path: Path) -> list[str]:
    return re.findall(r'^#include ["<](.*)[">]', path.read_text(), re.MULTILINE)


def prose(page: Path) -> str:
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.MULTILINE | re.DOTALL)


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def transform_names() -> set[str]:
    row = re.compile(rf'{{"({CODE})",\s+(?:\w+::)*(?:For[DF]xc<)?(?:\w+::)*Add')
    return {name for path in sources("src") for name in row.findall(path.read_text())}


def reported_codes() -> set[str]:
    """The string literals that are passed to a reporting function, or that look like codes."""
    start = r"\b(?:Error|Warning|Fail|findings\.Add)\(|Severity::k\w+,|\bcode = "
    call = re.compile(rf'(?:{start})(?:[^";{{}}]|{{}})*?"({CODE})"(?:,| :)')
    codes: set[str] = set()
    for path in sources("src") + sources("samples/cli"):
        text = re.sub(r"^\s*//.*", "", path.read_text(), flags=re.MULTILINE)
        codes.update(call.findall(text))
        # A code may also reach its report through a helper or a table.
        if path.relative_to(ROOT).parts[1] in REPORTING_LAYERS:
            codes.update(word for word in re.findall(f'"({CODE})"', text) if "-" in word)
    codes -= transform_names()
    return codes - NOT_CODES


class StructureTest(unittest.TestCase):
    maxDiff = None

    def test_includes_go_one_way(self) -> None:
        wrong = []
        for path in sources("src"):
            own = layers_of(path.relative_to(ROOT))
            for name in includes(path):
                other = layers_of(Path(name))
                if other[0] in {"test", "samples"}:
                    wrong.append(f"{path}: {name}")
                if other[0] != "src":
                    continue
                upward = other[1] in CORE and LAYERS.index(other[1]) > LAYERS.index(own[1])
                # A build must be able to leave any writer out.
                into_writer = other[2] in WRITERS and own[1] != "api" and own[:3] != other[:3]
                into_part = other[1] in PARTS and other[1] not in [own[1], *NEEDS.get(own[1], [])]
                if upward or into_writer or into_part:
                    wrong.append(f"{path}: {name}")
        self.assertEqual(wrong, [])

    def test_the_phases_own_no_heap_memory(self) -> None:
        """Without exceptions a compile is given up by a jump, which would leak such memory."""
        owner = re.compile(r"\bstd::(string|vector|map|set|unordered_\w+|unique_ptr)\b(?!.*>&)")
        wrong = [
            f"{path}: {line.strip()}"
            for layer in LAYERS[LAYERS.index("ast"): LAYERS.index("reflect")]
            for path in sources(f"src/{layer}")
            for line in path.read_text().splitlines()
            if owner.search(line.partition("//")[0])
            and layers_of(path.relative_to(ROOT))[1] in CORE
        ]
        self.assertEqual(wrong, [])

    def test_headers_and_samples_use_the_public_api_alone(self) -> None:
        wrong = [
            f"{path}: {name}"
            for path in [*sources("include"), *sources("samples"), *ROOT.glob("samples/*/*.c")]
            for name in includes(path)
            if name.startswith(("src/", "absl/"))
        ]
        self.assertEqual(wrong, [])

    def test_each_link_in_the_docs_leads_somewhere(self) -> None:
        wrong = []
        for page in [ROOT / "README.md", *ROOT.glob("docs/**/*.md"), *ROOT.glob("test/**/*.md")]:
            for link in re.findall(r"\]\(([\w./#-]+)\)", prose(page)):
                file, _, anchor = link.partition("#")
                target = page.parent / file if file else page
                if not target.exists() or (anchor and anchor not in anchors(target)):
                    wrong.append(f"{page}: {link}")
        self.assertEqual(wrong, [])

    def test_the_docs_list_exactly_the_diagnostic_codes(self) -> None:
        page = (ROOT / "docs/diagnostics.md").read_text()
        listed = set(re.findall(rf"^\| `({CODE})` \|", page.partition("## Codes")[2], re.MULTILINE))
        codes = reported_codes()
        self.assertFalse(codes - listed, "these are not listed")
        self.assertFalse(listed - codes, "nothing reports these")

    def test_a_test_reaches_each_diagnostic_code(self) -> None:
        reached = set(UNREACHABLE_CODES)
        for path in ROOT.glob("test/files/**/*.wgsl"):
            text = path.read_text(errors="replace")
            reached.update(re.findall(rf"//! (?:error|warning|info) ({CODE})", text))
        scripts = set(ROOT.glob("test/scripts/*.py")) - {Path(__file__).resolve()}
        for path in [*ROOT.glob("test/**/*_test.cc"), *scripts]:
            reached.update(re.findall(rf'"\[?({CODE})\]?"', path.read_text()))
        codes = reported_codes()
        self.assertGreater(len(codes), 50)
        self.assertFalse(codes - reached, "no test expects these")
