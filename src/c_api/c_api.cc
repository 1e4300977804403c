// SPDX-License-Identifier: Apache-2.0
//
// Options, programs, outputs and diagnostics for C.
#include <algorithm>
#include <cstddef>
#include <memory>
#include <string>
#include <utility>

#include "absl/functional/function_ref.h"
#include "src/api/override_index.h"
#include "src/api/program_data.h"
#include "src/base/out_of_memory.h"
#include "src/c_api/mirror.h"
#include "umber/generate.h"
#include "umber/named_options.h"
#include "umber/transforms.h"

struct UmberOptions {
  umber::Options generate;
  umber::OverrideIndex override_index;
  umber::ExtensionSet extensions = umber::ExtensionSet::All();
  std::string error;
  bool incomplete = false;  // Memory ran out in a setter that has no way to say so.
};

namespace umber {
namespace {

char* NewCString(const std::string& text) {
  char* copy = GuardMemory([&] { return new char[text.size() + 1]; });
  if (copy != nullptr) std::copy_n(text.c_str(), text.size() + 1, copy);
  return copy;
}

UmberBindingPoint MirrorPoint(BindingPoint point) { return {point.group, point.binding}; }

UmberPosition MirrorPosition(const Position& at) {
  return {at.line, at.column, at.offset, at.utf16_column, at.utf16_offset};
}

UmberRemark MirrorRemark(const std::string& text, const Range& range) {
  return {text.c_str(), MirrorPosition(range.start), MirrorPosition(range.end)};
}

UmberRemark MirrorNote(const Note& note, CMirror&) {
  return MirrorRemark(note.message, note.range);
}

UmberDiagnostic MirrorDiagnostic(const Diagnostic& diagnostic, CMirror& mirror) {
  const std::optional<Fix>& fix = diagnostic.fix;
  return {
      .severity = ToCEnum<UMBER_SEVERITY_INFO, Severity::kInfo>(diagnostic.severity),
      .code = diagnostic.code.c_str(),
      .message = diagnostic.message.c_str(),
      .start = MirrorPosition(diagnostic.range.start),
      .end = MirrorPosition(diagnostic.range.end),
      .notes = mirror.List(diagnostic.notes, MirrorNote),
      .note_count = diagnostic.notes.size(),
      .fix = fix ? mirror.Keep(MirrorRemark(fix->replacement, fix->range)) : nullptr,
  };
}

UmberSlot MirrorSlot(const Slot& slot, CMirror& mirror) {
  return {ToCEnum<UMBER_SLOT_ARGUMENT_BUFFER, SlotKind::kArgumentBuffer>(slot.kind),
          MirrorPoint(slot.source), mirror.Optional(slot.sampler), MirrorPoint(slot.target),
          slot.name.c_str()};
}

UmberHiddenValue MirrorHiddenValue(const HiddenValue& value, CMirror&) {
  return {ToCEnum<UMBER_HIDDEN_VERTEX_BUFFER_SIZE, HiddenKind::kVertexBufferSize>(value.kind),
          value.offset, MirrorPoint(value.resource)};
}

UmberOutput MirrorOutput(const Output& output, const CDiagnostics& diagnostics, CMirror& mirror) {
  const auto [x, y, z] = output.workgroup_size;
  return {
      .ok = output.ok,
      .diagnostics = &diagnostics,
      .spirv = output.spirv.data(),
      .spirv_word_count = output.spirv.size(),
      .text = output.text.c_str(),
      .text_size = output.text.size(),
      .entry_point = output.entry_point.c_str(),
      .stage = ToCStage(output.stage),
      .version_major = output.version.major,
      .version_minor = output.version.minor,
      .workgroup_size = {x, y, z},
      .subgroup_size = output.subgroup_size,
      .workgroup_memory_size = output.workgroup_memory_size,
      .slots = mirror.List(output.slots, MirrorSlot),
      .slot_count = output.slots.size(),
      .hidden_values = mirror.List(output.hidden_values, MirrorHiddenValue),
      .hidden_value_count = output.hidden_values.size(),
      .immediate_size = output.immediate_size,
      .uses_invariant = output.uses_invariant,
      .uses_vertex_index = output.uses_vertex_index,
      .uses_instance_index = output.uses_instance_index,
  };
}

CDiagnostics MirrorDiagnostics(const Program& program, std::span<const Diagnostic> originals) {
  CMirror mirror;
  return {{mirror.List(originals, MirrorDiagnostic), originals.size()},
          program,
          originals,
          std::move(mirror)};
}

struct COutput : UmberOutput {
  COutput(const Program& program, Output output)
      : original(std::move(output)),
        own_diagnostics(MirrorDiagnostics(program, original.diagnostics)) {
    static_cast<UmberOutput&>(*this) = MirrorOutput(original, own_diagnostics, mirror);
  }

  Output original;
  CDiagnostics own_diagnostics;
  CMirror mirror;
};

// The results that stand in when memory runs out. All callers share them, and none frees them.
struct NoMemoryResults {
  CMirror unused;
  UmberDiagnostic diagnostic = MirrorDiagnostic(OutOfMemoryDiagnostic(), unused);
  const UmberDiagnostic* item = &diagnostic;
  UmberProgram program = {
      ProgramAccess::OutOfMemory(),
      {{&item, 1}, ProgramAccess::OutOfMemory(), {&OutOfMemoryDiagnostic(), 1}}};
  UmberOutput output = {.diagnostics = &program.diagnostics, .text = "", .entry_point = ""};
};

NoMemoryResults& NoMemory() {
  alignas(NoMemoryResults) static std::byte storage[sizeof(NoMemoryResults)];
  static NoMemoryResults* const results = new (storage) NoMemoryResults;
  return *results;
}

UmberProgram* NewCProgram(const Program& program) {
  return GuardMemory(
      [&] { return new UmberProgram{program, MirrorDiagnostics(program, program.diagnostics())}; },
      [] { return &NoMemory().program; });
}

const UmberOutput* NewCOutput(const Program& program, Output output) {
  if (!output.ok && output.diagnostics.empty()) return &NoMemory().output;
  return GuardMemory(
      [&]() -> const UmberOutput* { return new COutput(program, std::move(output)); },
      [] { return &NoMemory().output; });
}

void ChangeOptions(UmberOptions& options, absl::FunctionRef<void(Options&)> change) {
  GuardMemory([&] { change(options.generate); }, [&] { options.incomplete = true; });
}

// One override goes through the index, where `SetOption` would search them all.
std::optional<std::string> SetCOption(UmberOptions& options, std::string_view path,
                                      std::string_view value) {
  if (!path.starts_with("overrides.") || path == "overrides.") {
    std::optional<std::string> error = SetOption(options.generate, path, value);
    if (options.generate.overrides.empty()) options.override_index = {};
    return error;
  }
  Options one;
  if (std::optional<std::string> error = SetOption(one, path, value)) return error;
  const auto set = [&]() -> std::optional<std::string> {
    options.override_index.Set(options.generate.overrides, one.overrides[0]);
    return std::nullopt;
  };
  return GuardMemory(set, [] { return kOutOfMemory; });
}

}  // namespace
}  // namespace umber

const char* umber_version() { return UMBER_VERSION; }

void umber_string_release(char* string) { delete[] string; }

UmberOptions* umber_options_create() {
  return umber::GuardMemory([] { return new UmberOptions; });
}

void umber_options_release(UmberOptions* options) { delete options; }

const char* umber_options_set(UmberOptions* options, const char* path, const char* value) {
  options->error = umber::SetCOption(*options, path, value).value_or("");
  return options->error.empty() ? nullptr : options->error.c_str();
}

void umber_options_set_override(UmberOptions* options, const char* key, double value) {
  umber::ChangeOptions(*options, [&](umber::Options& generate) {
    options->override_index.Set(generate.overrides, {key, value});
  });
}

void umber_options_map_binding(UmberOptions* options, UmberBindingPoint source,
                               UmberBindingPoint target) {
  const umber::BindingPoint from = {source.group, source.binding};
  umber::ChangeOptions(*options, [&](umber::Options& generate) {
    std::erase_if(generate.bindings, [&](const auto& old) { return old.source == from; });
    generate.bindings.push_back({from, {target.group, target.binding}});
  });
}

bool umber_options_allow_extension(UmberOptions* options, const char* name, bool allowed) {
  if (name == nullptr) {
    options->extensions = allowed ? umber::ExtensionSet::All() : umber::ExtensionSet();
    return true;
  }
  const std::optional<umber::Extension> extension = umber::FindExtension(name);
  if (!extension) return false;
  allowed ? options->extensions.Add(*extension) : options->extensions.Remove(*extension);
  return true;
}

char* umber_options_to_json(const UmberOptions* options) {
  if (options->incomplete) return nullptr;
  const std::string json = umber::OptionsToJson(options->generate);
  return json.empty() ? nullptr : umber::NewCString(json);
}

uint64_t umber_options_hash(const UmberOptions* options) {
  return options->incomplete ? 0 : umber::HashOptions(options->generate);
}

UmberProgram* umber_program_parse(const char* source, size_t size, const UmberOptions* options) {
  umber::ParseOptions parse_options;
  if (options != nullptr) parse_options = {options->extensions, options->generate.memory_budget};
  return umber::NewCProgram(umber::Program::Parse({source, size}, parse_options));
}

void umber_program_release(UmberProgram* program) {
  if (program != &umber::NoMemory().program) delete program;
}

bool umber_program_ok(const UmberProgram* program) { return program->program.ok(); }

const UmberDiagnostics* umber_program_diagnostics(const UmberProgram* program) {
  return &program->diagnostics;
}

const char* umber_program_source(const UmberProgram* program, size_t* size) {
  *size = program->program.source().size();
  return program->program.source().data();
}

UmberProgram* umber_program_clone(const UmberProgram* program) {
  return umber::NewCProgram(umber::Clone(program->program));
}

UmberProgram* umber_program_single_entry_point(const UmberProgram* program,
                                               const char* entry_point) {
  return umber::NewCProgram(umber::SingleEntryPoint(program->program, entry_point));
}

UmberProgram* umber_program_rename_all(const UmberProgram* program) {
  return umber::NewCProgram(umber::RenameAll(program->program));
}

UmberProgram* umber_program_substitute_overrides(const UmberProgram* program,
                                                 const UmberOptions* options) {
  if (options->incomplete) return &umber::NoMemory().program;
  return umber::NewCProgram(
      umber::SubstituteOverrides(program->program, options->generate.overrides));
}

UmberProgram* umber_program_remap_bindings(const UmberProgram* program,
                                           const UmberOptions* options) {
  if (options->incomplete) return &umber::NoMemory().program;
  return umber::NewCProgram(umber::RemapBindings(program->program, options->generate.bindings));
}

const UmberOutput* umber_generate(const UmberProgram* program, const UmberOptions* options) {
  if (options != nullptr && options->incomplete) return &umber::NoMemory().output;
  const umber::Program& original = program->program;
  return umber::NewCOutput(original, options != nullptr
                                         ? umber::Generate(original, options->generate)
                                         : umber::Generate(original));
}

void umber_output_release(const UmberOutput* output) {
  if (output != &umber::NoMemory().output) delete static_cast<const umber::COutput*>(output);
}

char* umber_diagnostics_format(const UmberDiagnostics* diagnostics, const char* file,
                               UmberDiagnosticStyle style) {
  const auto& own = *static_cast<const umber::CDiagnostics*>(diagnostics);
  const std::string text = umber::FormatDiagnostics(own.originals, file, own.program.source(),
                                                    static_cast<umber::DiagnosticStyle>(style));
  // Only the text of no diagnostics is empty by right.
  if (text.empty() && (own.count != 0 || style == UMBER_DIAGNOSTIC_STYLE_JSON)) return nullptr;
  return umber::NewCString(text);
}
