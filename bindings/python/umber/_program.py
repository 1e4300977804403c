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
from typing import TYPE_CHECKING, Any, Literal, get_args

from umber import _library
from umber._diagnostics import Diagnostic, check
from umber._library import Handle, c, c_string, check_setting, source_file, take_string
from umber._options import Point, layout_options, new_options, parse_options, set_host, spell

if TYPE_CHECKING:
    import numpy as np

Target = Literal["spirv", "msl", "hlsl", "hlsl-fxc", "glsl", "wgsl"]
Service = Literal["copy", "scan", "sort", "matmul"]
Overrides = Mapping[str, float] | Mapping[int, float] | Mapping[str | int, float]

_INTEGRATION_HEADER, _CLASS_HEADER, _CLASS_SOURCE = range(3)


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


@dataclass(frozen=True)
class HostCode:
    """C++ that calls a shader. An integration header has no `source`."""

    header: str = field(repr=False)
    source: str = field(repr=False)
    warnings: tuple[Diagnostic, ...]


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
        self._adopt(c.umber_program_parse_files(file, 1, parse_options(extensions)))

    def _adopt(self, address: int) -> Program:
        self._handle = Handle(address, c.umber_program_release)
        self.warnings = check(c.umber_program_ok(address), c.umber_program_diagnostics(address))
        return self

    @classmethod
    def from_spirv(cls, binary: bytes, **options: object) -> Program:
        """Reads SPIR-V. The options are those of --spirv-option; a list sets one several times."""
        if len(binary) % 4 != 0:
            raise ValueError(f"SPIR-V is made of words, but this has {len(binary)} bytes")
        settings = new_options()
        for name, values in options.items():
            for value in values if isinstance(values, (list, tuple)) else [values]:
                check_setting(c.umber_options_set_spirv(settings, c_string(name), spell(value)))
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

        options = parse_options(extensions)
        for name in [features] if isinstance(features, str) else features:
            on = features[name] if isinstance(features, Mapping) else True
            check_setting(c.umber_options_set_feature(options, c_string(name), on))
        for name, value in (constants or {}).items():
            check_setting(c.umber_options_set_constant(options, c_string(name), spell(value)))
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
        settings = new_options(
            target=target, entry_point=entry_point, overrides=overrides, **options
        )
        output = Handle(c.umber_generate(self._handle, settings), c.umber_output_release)
        return _read_output(output.address)

    @cached_property
    def reflection(self) -> dict[str, Any]:
        """Entry points, variables and types, in the form of docs/reflection.schema.json."""
        reflection: dict[str, Any] = json.loads(take_string(c.umber_reflect_json(self._handle)))
        if reflection.get("too_large"):
            raise MemoryError("the program is too large to reflect")
        return reflection

    def layout(
        self,
        overrides: Overrides | None = None,
        *,
        entry_point: str | None = None,
        layout: Mapping[str, Any] | None = None,
        limits: Mapping[str, Any] | None = None,
        unfilterable_textures: Iterable[Point] = (),
        dynamic_buffers: Iterable[Point] = (),
    ) -> dict[str, Any]:
        """A WebGPU pipeline layout for one entry point, or for all, as in docs/layouts.md.

        A shader that does not fit `layout`, or that passes `limits`, raises ShaderError.
        """
        settings = layout_options(
            layout, limits, unfilterable_textures, dynamic_buffers, overrides=overrides
        )
        if entry_point is None:
            address = c.umber_generate_module_layout(self._handle, settings)
        else:
            stage = _library.PipelineStage(self._handle.address, c_string(entry_point))
            address = c.umber_generate_layout(stage, 1, settings)
        result: dict[str, Any] = json.loads(_take_text(address)[0])
        return result

    def integration_header(
        self,
        name: str = "shader",
        *,
        target: Target | None = None,
        shared_structs: str = "",
        **options: Any,
    ) -> HostCode:
        """C++ structs and tables, as in docs/host.md. With a `target`, it holds the code too."""
        settings = new_options(target=target, **options)
        set_host(settings, name=name, shared_structs=shared_structs, embed_code=target is not None)
        header, warnings = self._host_file(_INTEGRATION_HEADER, settings)
        return HostCode(header, "", warnings)

    def host_class(
        self,
        name: str = "shader",
        *,
        services: Iterable[Service] = (),
        render_pipelines: Iterable[tuple[str, str | None]] = (),
        unfilterable_textures: Iterable[Point] = (),
        shared_structs: str = "",
        **options: Any,
    ) -> HostCode:
        """NAME.h and NAME.cpp, with a class that dispatches and draws through webgpu.h.

        A render pipeline is the names of a vertex entry point and of a fragment one, or None.
        """
        settings = layout_options(None, None, unfilterable_textures, (), **options)
        set_host(settings, name=name, shared_structs=shared_structs)
        for service in services:
            if service not in get_args(Service):
                raise ValueError(f"unknown service {service!r}")
            set_host(settings, **{str(service): True})
        for vertex, fragment in render_pipelines:
            set_host(settings, render_pipeline=f"{vertex},{fragment}" if fragment else vertex)
        header, warnings = self._host_file(_CLASS_HEADER, settings)
        return HostCode(header, self._host_file(_CLASS_SOURCE, settings)[0], warnings)

    def _host_file(self, file: int, settings: Handle) -> tuple[str, tuple[Diagnostic, ...]]:
        return _take_text(c.umber_generate_host(self._handle, file, settings))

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


def compile_pipeline(
    stages: Iterable[Stage],
    target: Target,
    *,
    layout: Mapping[str, Any] | None = None,
    limits: Mapping[str, Any] | None = None,
    unfilterable_textures: Iterable[Point] = (),
    dynamic_buffers: Iterable[Point] = (),
    **options: Any,
) -> Pipeline:
    """Compiles stages to fit each other, as in docs/pipelines.md, with Program.layout's checks."""
    settings = layout_options(
        layout, limits, unfilterable_textures, dynamic_buffers, target=target, **options
    )
    held = [(stage, new_options(overrides=stage.overrides)) for stage in stages]
    array = (_library.PipelineStage * len(held))(*(
        _library.PipelineStage(
            stage.program._handle.address, c_string(stage.entry_point or ""), overrides.address
        )
        for stage, overrides in held
    ))
    address = c.umber_generate_pipeline(array, len(array), settings)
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
