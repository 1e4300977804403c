# SPDX-License-Identifier: Apache-2.0
"""What the Python tests share."""

import os
import resource
import tempfile
import unittest
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("UMBER_BUILD", ROOT / "build")).resolve()
UMBER = str(BUILD / "umber")
CORPORA = ROOT.parent / "shared/corpus"
CACHE = Path(os.environ.get("UMBER_CACHE", ROOT / ".cache"))  # Where tools/oracles installs.


def limit_file_size(size: int) -> Callable[[], None]:
    def limit() -> None:
        # Under tools/coverage, the limit would also cut short the profile that all runs share.
        os.environ["LLVM_PROFILE_FILE"] = os.devnull
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    return limit


class FolderTest(unittest.TestCase):
    """Gives each test an empty folder."""

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, name: str, contents: str | bytes) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    def read(self, name: str) -> bytes:
        return (self.folder / name).read_bytes()

    def files(self, folder: str = ".") -> list[str]:
        return sorted(os.listdir(self.folder / folder))
