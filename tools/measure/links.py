# SPDX-License-Identifier: Apache-2.0
"""The linker beside npm's wesl, and the cost of variants, on Bevy's shaders."""

import gzip
import json
import re
import resource
import statistics
import tempfile
from pathlib import Path
from typing import Any

from measure.common import BUILD, CACHE, SHARED, UMBER, Command, run

PBR = "bevy:bevy_pbr/render/pbr"
AXES = """DEBAND_DITHER DISTANCE_FOG ENVIRONMENT_MAP MAY_DISCARD STANDARD_MATERIAL_NORMAL_MAP
    TONEMAP_IN_SHADER VERTEX_COLORS VERTEX_TANGENTS VERTEX_UVS_B
    STANDARD_MATERIAL_CLEARCOAT""".split()
TOKEN = re.compile(r"//[^\n]*|/\*.*?\*/|@(?:if|elif)\s*\(|@else\b|[(){};,]", re.DOTALL)


def bevy() -> tuple[dict[str, str], list[Any]]:
    with gzip.open(SHARED / "corpus/wesl/projects.jsonl.gz") as file:
        links = [link for link in map(json.loads, file) if link["id"].startswith("bevy:")]
    return links[0]["files"], links


def write_files(folder: str, files: dict[str, str]) -> None:
    for path, text in files.items():
        Path(folder, path).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, path).write_text(text)


def open_blocks(text: str, features: list[str]) -> str:
    """Settles each conditional block as Bevy does, which npm's linker cannot.

    The conditions that remain become plain `@if`s, since their chains may have lost a link."""
    pieces: list[str] = []
    braces: list[tuple[str, int, bool]] = []  # What each is, where it starts, and `settled` there.
    settled = False
    done = 0
    while match := TOKEN.search(text, done):
        pieces.append(text[done:match.start()])
        token, done = match[0], match.end()
        if token.startswith("@"):
            holds = True
            if token != "@else":
                start = done - 1
                while text.count("(", start, done) != text.count(")", start, done):
                    done += 1
                condition = re.sub(r"\w+", lambda name: str(name[0] in features), text[start:done])
                for old, new in ("!", " not "), ("&&", " and "), ("||", " or "):
                    condition = condition.replace(old, new)
                holds = eval(condition)
            earlier = settled and not token.startswith("@if")
            holds, settled = holds and not earlier, holds or earlier
            if block := re.compile(r"\s*\{").match(text, done):
                braces.append(("on" if holds else "off", len(pieces), settled))
                done = block.end()
            else:
                pieces.append(f"@if({str(holds).lower()})")
            continue
        if token in "({":
            braces.append(("plain", 0, settled))
        elif token in ")}":
            kind, start, settled = braces.pop()
            if kind == "off":
                del pieces[start:]
            if kind != "plain":
                continue
        pieces.append(token)
    return "".join(pieces) + text[done:]


def prepare_for_npm(files: dict[str, str], features: list[str]) -> dict[str, str]:
    """Also puts in the constants, since npm's linker misses a path in an imported `@group`."""
    values = dict(re.findall(r"const (\w+) = (\w+);", files["constants/package.wesl"]))
    return {
        path: re.sub(r"\bconstants::(\w+)", lambda name: str(values.get(name[1], name[0])),
                     open_blocks(text, features))
        for path, text in files.items()
    }


def time_links(timer: Command, files: dict[str, str], links: list[Any]) -> list[list[float]]:
    with tempfile.NamedTemporaryFile("w") as file:
        jobs = [{"root": link["root"], "features": link["features"]} for link in links]
        json.dump({"files": files, "links": jobs}, file)
        file.flush()
        lines = run([*timer, file.name]).stdout.splitlines()
    return [[float(word) for word in line.split()] for line in lines]


def beside_npm() -> None:
    """Umber always gets Bevy's own files, and also checks what it links."""
    files, links = bevy()
    ours: Command = [BUILD / "umber-link-benchmark"]
    npm: Command = [CACHE / "wesl/time.mjs"]
    print(f"{'microseconds':32}{'npm wesl':>10}{'from text':>10}{'parsed':>10}")
    for link in (link for link in links if link["id"].startswith(PBR + "#") or link["id"] == PBR):
        [[theirs]] = time_links(npm, prepare_for_npm(files, link["features"]), [link])
        [[cold, warm]] = time_links(ours, files, [link])
        print(f"{link['id']:32}{theirs:10.0f}{cold:10.0f}{warm:10.0f}"
              f"  {theirs / cold:.1f} and {theirs / warm:.1f} times as fast")
    plain = [link for link in links if link["npm_links"]]
    pairs = list(zip(time_links(npm, files, plain), time_links(ours, files, plain)))
    cold, warm = (statistics.geometric_mean(a[0] / b[i] for a, b in pairs) for i in (0, 1))
    print(f"the {len(plain)} links that npm takes as they are: {cold:.1f} and {warm:.1f} times")


def variants() -> None:
    """The first 1,000 of a product of ten features, by the command, to SPIR-V files in memory."""
    files, links = bevy()
    link = next(link for link in links if link["id"] == PBR)
    always = link["features"] + ["TONEMAP_METHOD_TONY_MC_MAPFACE"]
    chosen = [[name for bit, name in enumerate(AXES) if n >> bit & 1] for n in range(1000)]
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
        write_files(folder, files)
        Path(folder, "v.json").write_text(json.dumps([{"features": always + on} for on in chosen]))
        packages = {f"--package={name}={name}" for name in (path.split("/")[0] for path in files)}
        flags = ["--variants", "v.json", "-f", "spirv", "--output-dir", "out", *packages]
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        run([UMBER, link["root"], *flags], folder)
        seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
        count = len(list(Path(folder, "out").glob("*.spv")))
    print(f"1,000 variants of Bevy's PBR shader, {count} distinct: {seconds:.2f} CPU-seconds")


def measure() -> None:
    beside_npm()
    variants()
