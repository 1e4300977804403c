// SPDX-License-Identifier: Apache-2.0
//
// Options, programs, outputs and diagnostics for C.
#include <algorithm>
#include <cstddef>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "src/api/program_data.h"
#include "src/base/out_of_memory.h"
#include "src/c_api/handles.h"
#include "umber/generate.h"
#include "umber/named_options.h"
#include "umber/transforms.h"

namespace umber {

// Diagnostics are described here, since only C needs it: their JSON has a form of its own.
void VisitFields(const Note& self, auto&& visit) {
  UMBER_FIELD_AS(message, (c.text));
  UMBER_FIELD_AS(range, (c.start, c.end));
  UMBER_FIELD(file);
}

void VisitFields(const Fix& self, auto&& visit) {
  UMBER_FIELD_AS(replacement, (c.text));
  UMBER_FIELD_AS(range, (c.start, c.end));
  UMBER_FIELD(file);
}

void VisitFields(const Diagnostic& self, auto&& visit) {
  UMBER_FIELD(severity);
  UMBER_FIELD(code);
  UMBER_FIELD(message);
  UMBER_FIELD_AS(range, (c.start, c.end));
  UMBER_FIELD(file);
  UMBER_LIST(notes, note_count);
  UMBER_FIELD(fix);
}

namespace {

CDiagnostics MirrorDiagnostics(const Program& program, std::span<const Diagnostic> originals) {
  CDiagnostics diagnostics = {{}, program, originals};
  diagnostics.mirror.Copy(originals, diagnostics.items, diagnostics.count);
  return diagnostics;
}

// The results that stand in when memory runs out. All callers share them, and none frees them.
struct NoMemoryResults {
  // With no notes and no fix, the mirror allocates nothing.
  NoMemoryResults() { CMirror().Copy(OutOfMemoryDiagnostic(), diagnostic); }

  UmberDiagnostic diagnostic = {};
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

void ChangeOptions(UmberOptions& options, absl::FunctionRef<void(Options&)> change) {
  GuardMemory([&] { change(options.generate); }, [&] { options.incomplete = true; });
}

}  // namespace

UmberProgram* NewCProgram(const Program& program) {
  return GuardMemory(
      [&] { return new UmberProgram{program, MirrorDiagnostics(program, program.diagnostics())}; },
      [] { return &NoMemory().program; });
}

COutput::COutput(const Program& program, Output output)
    : original(std::move(output)),
      own_diagnostics(MirrorDiagnostics(program, original.diagnostics)) {
  mirror.Copy(original, static_cast<UmberOutput&>(*this));
  diagnostics = &own_diagnostics;
}

const UmberOutput* NoMemoryOutput() { return &NoMemory().output; }

const UmberOutput* NewCOutput(const Program& program, Output output) {
  if (!output.ok && output.diagnostics.empty()) return NoMemoryOutput();
  return GuardMemory(
      [&]() -> const UmberOutput* { return new COutput(program, std::move(output)); },
      NoMemoryOutput);
}

const UmberOutput* NewCOutput(const Program& program, const UmberOptions* options,
                              absl::FunctionRef<Output(const UmberOptions&)> work) {
  if (options != nullptr && options->incomplete) return NoMemoryOutput();
  return NewCOutput(program,
                    GuardMemory([&] { return options != nullptr ? work(*options) : work({}); }));
}

char* NewCString(const std::string& text) {
  char* copy = GuardMemory([&] { return new char[text.size() + 1]; });
  if (copy != nullptr) std::copy_n(text.c_str(), text.size() + 1, copy);
  return copy;
}

std::vector<SourceFile> SourceFilesOf(const UmberSourceFile* files, size_t count) {
  std::vector<SourceFile> list(count);
  for (size_t i = 0; i < count; ++i) list[i] = {files[i].name, {files[i].text, files[i].size}};
  return list;
}

const char* RunSetter(UmberOptions& options, absl::FunctionRef<std::string()> set) {
  const auto run = [&]() -> const char* {
    options.error = set();
    return options.error.empty() ? nullptr : options.error.c_str();
  };
  return GuardMemory(run, [] { return kOutOfMemory; });
}

std::string ErrorOf(bool ok, std::span<const Diagnostic> diagnostics) {
  if (ok) return {};
  return diagnostics.empty() ? kOutOfMemory : diagnostics.front().message;
}

ParseOptions ParseOptionsOf(const UmberOptions* options) {
  if (options == nullptr) return {};
  return {.allowed_extensions = options->extensions,
          .memory_budget = options->generate.memory_budget,
          .dialect = options->dialect};
}

}  // namespace umber

const char* umber_version() { return UMBER_VERSION; }

void umber_string_release(char* string) { delete[] string; }

UmberOptions* umber_options_create() {
  return umber::GuardMemory([] { return new UmberOptions; });
}

void umber_options_release(UmberOptions* options) { delete options; }

const char* umber_options_set(UmberOptions* options, const char* path, const char* value) {
  return umber::RunSetter(*options, [&] {
    return umber::SetByPath(options->generate, path, value, options->override_index).value_or("");
  });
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

void umber_options_set_dialect(UmberOptions* options, UmberDialect dialect) {
  options->dialect = static_cast<umber::Dialect>(dialect);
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
  return umber::NewCProgram(umber::Program::Parse({source, size}, umber::ParseOptionsOf(options)));
}

UmberProgram* umber_program_parse_files(const UmberSourceFile* files, size_t count,
                                        const UmberOptions* options) {
  const auto parse = [&] {
    const std::vector<umber::SourceFile> list = umber::SourceFilesOf(files, count);
    return umber::NewCProgram(umber::Program::ParseFiles(list, umber::ParseOptionsOf(options)));
  };
  return umber::GuardMemory(parse, [] { return &umber::NoMemory().program; });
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
  return umber::NewCOutput(program->program, options, [&](const UmberOptions& given) {
    return umber::Generate(program->program, given.generate);
  });
}

void umber_output_release(const UmberOutput* output) {
  if (output != umber::NoMemoryOutput()) delete static_cast<const umber::COutput*>(output);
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
