# SPDX-License-Identifier: Apache-2.0
"""Usage: manual.py FOLDER PROGRAM...

Writes a manual page, and completion for bash and fish, from what each program prints for --help.
FOLDER is laid out as /usr/share is.
"""

import gzip
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

# A long heading leaves its help to the next line.
ROW = re.compile(r"^  (\S+) ?(.*?)(?: {2,}|\n {3,})(\S.*)$", re.MULTILINE)
# What the parser of flags adds to a placeholder.
REMARKS = re.compile(r"(?:^| )(?:Excludes: .*|REQUIRED|\.\.\.)|:UINT.*|^TEXT:")


class Flag(NamedTuple):
    names: list[str]
    value: str  # Its placeholder, or empty for a switch.
    help: str

    def choices(self) -> list[str]:
        listed = re.fullmatch(r"\{(.*)\}", self.value) or re.match(r"One of ([^;]*)", self.help)
        return re.split(", ?", listed[1]) if listed else []

    def takes_path(self) -> bool:
        return re.search("FILE|DIR|OUT", self.value) is not None


class Help(NamedTuple):
    name: str
    summary: str
    usage: str
    groups: dict[str, list[Flag]]
    footer: str

    def flags(self) -> list[Flag]:
        return [flag for group in self.groups.values() for flag in group if flag.names[0][0] == "-"]


def read_help(program: Path) -> Help:
    text = subprocess.run([program, "--help"], stdout=subprocess.PIPE, text=True, check=True).stdout
    head, *blocks = (block.strip("\n") for block in re.split(r"\n{2,}", text.strip()))
    summary, usage = head.split("\nUsage: ")
    groups: dict[str, list[Flag]] = {}
    footer = ""
    for block in blocks:
        title, _, rows = block.partition(":\n")
        if not rows:
            footer = block
            continue
        groups[title] = [
            Flag(names.split(","), REMARKS.sub("", value), help)
            for names, value, help in ROW.findall(rows)
        ]
        if len(groups[title]) != len(re.findall(r"^  \S", rows, re.MULTILINE)):
            sys.exit(f"cannot read the group '{title}' of {program} --help")
    return Help(program.name, summary, usage, groups, footer)


def manual_page(help: Help, version: str) -> str:
    def roff(text: str) -> str:
        return "\\&" + text.replace("\\", "\\e").replace("-", "\\-")

    lines = [f'.TH {help.name.upper()} 1 "" "{version}"']
    lines += [".SH NAME", f"{help.name} \\- {help.summary}", ".SH SYNOPSIS", roff(help.usage)]
    for title, flags in help.groups.items():
        lines.append(".SH " + title.upper().replace("POSITIONALS", "ARGUMENTS"))
        for flag in flags:
            heading = f"\\fB{roff(', '.join(flag.names))}\\fR \\fI{roff(flag.value)}\\fR"
            lines += [".TP", heading, roff(flag.help)]
    if help.footer:
        lines += [".SH EXIT STATUS", roff(help.footer)]
    return "\n".join([*lines, ".SH SEE ALSO", "The manual is in /usr/share/doc/umber/docs.", ""])


def bash_completion(help: Help) -> str:
    # With no reply, bash falls back on the names of files.
    cases = "".join(
        f'    {" | ".join(flag.names)}) words="{" ".join(flag.choices())}" ;;\n'
        for flag in help.flags()
        if flag.value
    )
    names = " ".join(name for flag in help.flags() for name in flag.names)
    function = "_" + help.name.replace("-", "_")
    return (
        f"{function}() {{\n  local words=\n  case $3 in\n{cases}"
        f'    *) [[ $2 != -* ]] || words="{names}" ;;\n  esac\n'
        '  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")\n'
        f"}}\ncomplete -o default -F {function} {help.name}\n"
    )


def fish_completion(help: Help) -> str:
    lines = []
    for flag in help.flags():
        words = [f"-l {name[2:]}" if name[1] == "-" else f"-s {name[1]}" for name in flag.names]
        if flag.value:
            words.append("-r" if flag.takes_path() else f"-x -a '{' '.join(flag.choices())}'")
        description = re.sub(r"['\\]", r"\\\g<0>", flag.help)
        lines.append(f"complete -c {help.name} {' '.join(words)} -d '{description}'\n")
    return "".join(lines)


def main(folder: Path, programs: list[Path]) -> None:
    for program in programs:
        help = read_help(program)
        version = subprocess.check_output([program, "--version"], text=True).strip()
        page = gzip.compress(manual_page(help, version).encode(), mtime=0)
        files = {
            f"man/man1/{help.name}.1.gz": page,
            f"bash-completion/completions/{help.name}": bash_completion(help).encode(),
            f"fish/vendor_completions.d/{help.name}.fish": fish_completion(help).encode(),
        }
        for name, contents in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(contents)


if __name__ == "__main__":
    main(Path(sys.argv[1]), [Path(argument) for argument in sys.argv[2:]])
