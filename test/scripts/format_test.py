# SPDX-License-Identifier: Apache-2.0
"""umber-format as a command, and on the corpora. $UMBER_THOROUGH takes every source of them."""

import gzip
import json
import os
import random
import re
import subprocess
from collections.abc import Iterator

from support import BUILD, CORPORA, FolderTest, limit_file_size

MESSY = "fn f(){\nreturn;}"
TIDY = b"fn f() {\n    return;\n}\n"


def sources_in(value: object, key: str = "") -> Iterator[str]:
    if isinstance(value, str) and re.search(r"(?i)source|code|src|w[ge]sl", key):
        yield value
    elif isinstance(value, dict):
        for name, each in value.items():
            yield from sources_in(each, name)
    elif isinstance(value, list):
        for each in value:
            yield from sources_in(each, key)


def corpus_sources(lines: int | None) -> list[str]:
    found = {path.read_text(errors="replace") for path in CORPORA.rglob("*.w[ge]sl")}
    for path in CORPORA.glob("wesl/cases/*.json"):
        found.update(sources_in(json.loads(path.read_text())))
    for path in CORPORA.rglob("*.jsonl.gz"):
        with gzip.open(path) as rows:
            for number, row in enumerate(rows):
                if number == lines:
                    break
                found.update(sources_in(json.loads(row)))
    return sorted(found)


def essence(text: bytes) -> bytes:
    return re.sub(rb"[\s,]|\xc2\x85|\xe2\x80[\x8e\x8f\xa8\xa9]", b"", text)


class FormatTest(FolderTest):
    def format(self, *arguments: str, text: str = "") -> subprocess.CompletedProcess[str]:
        return subprocess.run([BUILD / "umber-format", *arguments], cwd=self.folder, input=text,
                              capture_output=True, text=True, errors="replace")

    def test_it_formats_a_stream(self) -> None:
        self.assertEqual(self.format("-", "--indent", "1", text=MESSY).stdout,
                         "fn f() {\n return;\n}\n")

    def test_it_checks_and_rewrites_a_folder(self) -> None:
        for name in ["a.wgsl", "sub/b.wesl", "c.txt", ".hidden/d.wgsl"]:
            self.write(name, MESSY)
        checked = self.format("--check", ".")
        self.assertEqual((checked.returncode, checked.stderr.count("not formatted")), (1, 2))
        self.assertEqual(self.format(".").returncode, 2)
        self.assertEqual(self.format("-i", ".").returncode, 0)
        self.assertEqual([self.read("a.wgsl"), self.read("sub/b.wesl")], [TIDY, TIDY])
        self.assertEqual(self.read(".hidden/d.wgsl"), MESSY.encode())
        self.assertEqual(self.format("--check", ".").returncode, 0)

    def test_it_leaves_a_broken_file_alone(self) -> None:
        self.write("a.wgsl", "fn  f( {")
        self.write("b.wgsl", MESSY)
        result = self.format("-i", "a.wgsl", "b.wgsl")
        self.assertEqual(result.returncode, 1)
        self.assertIn("a.wgsl:1:8: error", result.stderr)
        self.assertEqual([self.read("a.wgsl"), self.read("b.wgsl")], [b"fn  f( {", TIDY])
        self.assertEqual(self.format("missing.wgsl").returncode, 2)

    def test_a_failed_write_leaves_only_the_old_file(self) -> None:
        self.write("a.wgsl", MESSY)
        result = subprocess.run([BUILD / "umber-format", "-i", "a.wgsl"], cwd=self.folder,
                                capture_output=True, text=True, preexec_fn=limit_file_size(4))
        self.assertEqual(result.returncode, 2)
        self.assertIn("cannot write 'a.wgsl'", result.stderr)
        self.assertEqual((self.files(), self.read("a.wgsl")), (["a.wgsl"], MESSY.encode()))

    def test_flags_win_over_editorconfig(self) -> None:
        self.write(".editorconfig", "root=true\n[*.wgsl]\nindent_style=tab\nmax_line_length=12\n")
        self.write("a.wgsl", "const a=f(b,c);")
        self.assertEqual(self.format("a.wgsl").stdout, "const a =\n\tf(b, c);\n")
        self.assertEqual(self.format("a.wgsl", "--width=80").stdout, "const a = f(b, c);\n")
        self.write(".editorconfig", "[broken\n")
        self.assertIn("line 1 of", self.format("a.wgsl").stderr)

    def test_the_corpora_keep_their_text_and_settle_at_once(self) -> None:
        if not CORPORA.exists():
            self.skipTest(f"{CORPORA} is absent")
        whole = "UMBER_THOROUGH" in os.environ
        sources = corpus_sources(None if whole else 100)
        if not whole:
            sources = random.Random(1).sample(sources, 500)
        texts = [source.encode(errors="replace") for source in sources]
        for number, text in enumerate(texts):
            self.write(f"{number}.wesl", text)
        errors = self.format("-i", ".").stderr
        self.assertEqual(re.findall(r".*would change the meaning.*", errors), [])
        self.assertEqual(re.findall(r".*not formatted", self.format("--check", ".").stderr), [])
        for number, text in enumerate(texts):
            self.assertEqual(essence(self.read(f"{number}.wesl")), essence(text))
        refused = len(set(re.findall(r"^\./(\d+)\.wesl", errors, re.MULTILINE)))
        self.assertLess(refused, len(texts) / 4)
        if whole:
            print(f"{len(texts) - refused} formatted, {refused} do not parse")
