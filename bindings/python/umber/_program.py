# SPDX-License-Identifier: Apache-2.0
"""Programs, and the code that is generated from them."""

from __future__ import annotations

import ctypes
import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from umber import _library
from umber._diagnostics import Diagnostic, check
from umber._library import Handle, c, c_string, check_setting, source_file, take_string

if TYPE_CHECKING:
    import numpy as np

Target = Literal["spirv", "msl", "hlsl", "hlsl-fxc", "glsl", "wgsl"]
Overrides = Mapping[str, float] | Mapping[int, float] | Mapping[str | int, float]


@dataclass(frozen=True)
class Output:
    """The code of one entry point: in `spirv` for that target, and else in `text`."""

    text: str = field(repr=False)
    spirv: bytes = field(repr=False)
    entry_point: str
    warnings: tuple[Diagnostic, ...]
    details: dict[str, Any] = field(repr=False)
    """What the host must know, such as "slots" and "hidden_values"; see umber/generate.h."""


@dataclass(frozen=True)
class Stage:
    """A stage of a pipeline. It needs no `entry_point` if the program has just one that fits."""

    program: Program
    entry_point: str | None = None
    overrides: Overrides | None = None


@dataclass(frozen=True)
class Pipeline:
    stages: tuple[Output, ...]
    layout: dict[str, Any]
    warnings: tuple[Diagnostic, ...]


def _plain(value: Any) -> Any:
    """For json, which knows neither NumPy's numbers nor other mappings than dict."""
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"an option cannot be of the type {type(value).__name__}")


def _options(**fields: Any) -> Handle:
    options = Handle(c.umber_options_create(), c.umber_options_release)
    given = {name: value for name, value in fields.items() if value is not None}
    text = json.dumps(given, default=_plain, allow_nan=False).encode()
    check_setting(c.umber_options_read_json(options, text, len(text)))
    return options


def _parse_options(extensions: Iterable[str] | None) -> Handle:
    return _options(allowed_extensions=None if extensions is None else list(extensions))


def _spell(value: object) -> bytes:
    return c_string(str(value).lower() if isinstance(value, bool) else str(value))


def _read_text(address: int) -> tuple[str, tuple[Diagnostic, ...]]:
    output = _library.Output.from_address(address)
    warnings = check(output.ok, output.diagnostics)
    return ctypes.string_at(output.text, output.text_size).decode(errors="replace"), warnings


def _take_text(address: int) -> tuple[str, tuple[Diagnostic, ...]]:
    output = Handle(address, c.umber_output_release)
    return _read_text(output.address)


def _read_output(address: int) -> Output:
    text, warnings = _read_text(address)
    output = _library.Output.from_address(address)
    spirv = ctypes.string_at(output.spirv, 4 * output.spirv_word_count)
    details = json.loads(take_string(c.umber_output_to_json(address)))
    return Output(text, spirv, details.get("entry_point", ""), warnings, details)


class Program:
    """A checked module. Making a wrong one raises ShaderError. Threads may share it."""

    warnings: tuple[Diagnostic, ...]

    def __init__(
        self,
        source: str | bytes,
        name: str = "shader.wgsl",
        *,
        extensions: Iterable[str] | None = None,
    ) -> None:
        """`name` is for diagnostics. `extensions` are the only ones that the shader may use."""
        file = source_file(name, source)
        self._adopt(c.umber_program_parse_files(file, 1, _parse_options(extensions)))

    def _adopt(self, address: int) -> Program:
        self._handle = Handle(address, c.umber_program_release)
        self.warnings = check(c.umber_program_ok(address), c.umber_program_diagnostics(address))
        return self

    @classmethod
    def from_spirv(cls, binary: bytes, **options: object) -> Program:
        """Reads SPIR-V. The options are those of --spirv-option; a list sets one several times."""
        if len(binary) % 4 != 0:
            raise ValueError(f"SPIR-V is made of words, but this has {len(binary)} bytes")
        settings = _options()
        for name, values in options.items():
            for value in values if isinstance(values, (list, tuple)) else [values]:
                check_setting(c.umber_options_set_spirv(settings, c_string(name), _spell(value)))
        words = (ctypes.c_uint32 * (len(binary) // 4)).from_buffer_copy(binary)
        return cls.__new__(cls)._adopt(c.umber_program_from_spirv(words, len(words), settings))

    @classmethod
    def link(
        cls,
        root: str,
        *,
        files: Mapping[str, str | bytes] | None = None,
        packages: Mapping[str, str | os.PathLike[str]] | None = None,
        features: Iterable[str] | Mapping[str, bool] = (),
        constants: Mapping[str, str | float] | None = None,
        extensions: Iterable[str] | None = None,
    ) -> Program:
        """Links WESL. A path, such as `root`, starts with a package's name: "app/main.wesl".

        `files` has texts by their paths, and `packages` has folders by their packages' names.
        """
        texts: dict[str, str | bytes] = {}
        for package, folder in (packages or {}).items():
            if not os.path.isdir(folder):
                raise NotADirectoryError(f"the package '{package}' has no folder '{folder}'")
            for path in filter(Path.is_file, Path(folder).rglob("*.w[eg]sl")):
                texts[f"{package}/{path.relative_to(folder).as_posix()}"] = path.read_bytes()
        texts.update(files or {})

        options = _parse_options(extensions)
        for name in [features] if isinstance(features, str) else features:
            on = features[name] if isinstance(features, Mapping) else True
            check_setting(c.umber_options_set_feature(options, c_string(name), on))
        for name, value in (constants or {}).items():
            check_setting(c.umber_options_set_constant(options, c_string(name), _spell(value)))
        sources = (_library.SourceFile * len(texts))(*map(source_file, texts, texts.values()))
        address = c.umber_project_create(sources, len(sources), options)
        project = Handle(address, c.umber_project_release)
        return cls.__new__(cls)._adopt(c.umber_project_link(project, c_string(root), options))

    def compile(
        self,
        target: Target,
        *,
        entry_point: str | None = None,
        overrides: Overrides | None = None,
        **options: Any,
    ) -> Output:
        """The options are the keys of the command's --options file. A wrong one is a ValueError."""
        settings = _options(target=target, entry_point=entry_point, overrides=overrides, **options)
        output = Handle(c.umber_generate(self._handle, settings), c.umber_output_release)
        return _read_output(output.address)

    @cached_property
    def reflection(self) -> dict[str, Any]:
        """Entry points, variables and types, in the form of docs/reflection.schema.json."""
        reflection: dict[str, Any] = json.loads(take_string(c.umber_reflect_json(self._handle)))
        if reflection.get("too_large"):
            raise MemoryError("the program is too large to reflect")
        return reflection

    def layout(self, overrides: Overrides | None = None) -> dict[str, Any]:
        """A WebGPU pipeline layout that suits every entry point, as in docs/layouts.md."""
        address = c.umber_generate_module_layout(self._handle, _options(overrides=overrides))
        layout: dict[str, Any] = json.loads(_take_text(address)[0])
        return layout

    def lint(self, *names: str) -> tuple[Diagnostic, ...]:
        """The warnings of the named lints, or of all."""
        return _take_text(c.umber_lint(self._handle, c_string(",".join(names) or "all")))[1]

    def dtype(self, name: str, count: int = 1) -> np.dtype[Any]:
        """That of a struct or a variable. An array of no fixed size gets `count` elements."""
        from umber._dtypes import Dtypes

        indices = {variable["name"]: variable["type"] for variable in self.reflection["variables"]}
        return Dtypes(self.reflection["types"], count).of((indices | self._structs())[name])

    @cached_property
    def dtypes(self) -> dict[str, np.dtype[Any]]:
        """The dtype of each struct, by its name."""
        from umber._dtypes import Dtypes

        dtypes = Dtypes(self.reflection["types"], 1)
        return {name: dtypes.of(index) for name, index in self._structs().items()}

    def _structs(self) -> dict[str, int]:
        # Names with two underscores are those of the results of built-in functions.
        return {
            info["name"]: index
            for index, info in enumerate(self.reflection["types"])
            if info["kind"] == "struct" and not info["name"].startswith("__")
        }


def compile(
    source: str | bytes,
    target: Target,
    *,
    name: str = "shader.wgsl",
    entry_point: str | None = None,
    overrides: Overrides | None = None,
    extensions: Iterable[str] | None = None,
    **options: Any,
) -> Output:
    """Checks a shader and translates it, in one step."""
    program = Program(source, name, extensions=extensions)
    output = program.compile(target, entry_point=entry_point, overrides=overrides, **options)
    warnings = tuple(dict.fromkeys(program.warnings + output.warnings))
    return Output(output.text, output.spirv, output.entry_point, warnings, output.details)


def compile_pipeline(stages: Iterable[Stage], target: Target, **options: Any) -> Pipeline:
    """Compiles stages to fit each other, as docs/pipelines.md describes."""
    held = [(stage, _options(overrides=stage.overrides)) for stage in stages]
    array = (_library.PipelineStage * len(held))(*(
        _library.PipelineStage(
            stage.program._handle.address, c_string(stage.entry_point or ""), overrides.address
        )
        for stage, overrides in held
    ))
    address = c.umber_generate_pipeline(array, len(array), _options(target=target, **options))
    handle = Handle(address, c.umber_pipeline_release)
    pipeline = _library.Pipeline.from_address(handle.address)
    warnings = check(pipeline.ok, pipeline.diagnostics)
    outputs = tuple(map(_read_output, pipeline.stages[: pipeline.stage_count]))
    return Pipeline(outputs, json.loads(pipeline.layout), warnings)


def format(
    source: str | bytes,
    name: str = "shader.wgsl",
    *,
    width: int = 100,
    indent: int = 4,
    tabs: bool = False,
) -> str:
    """Formats WGSL or WESL. A syntax error raises ShaderError."""
    if not (0 <= width < 1 << 32 and 0 <= indent < 1 << 32):
        raise ValueError("the width or the indent is out of range")
    return _take_text(c.umber_format(source_file(name, source), width, indent, tabs))[0]
