// SPDX-License-Identifier: Apache-2.0

#include "umber/program.h"

#include <algorithm>
#include <utility>

#include "src/api/program_data.h"
#include "src/ast/extensions.h"
#include "src/base/diagnostics.h"
#include "src/base/out_of_memory.h"
#include "src/reader/reader.h"
#include "src/resolver/resolve.h"

namespace umber {

std::shared_ptr<Program::Data> ProgramAccess::Check(const ParseOptions& options,
                                                    size_t source_bytes, Fill fill) {
  const size_t first_block = 16384 + std::min<size_t>(source_bytes, 1 << 16) * 16;
  auto data = std::make_shared<Program::Data>(options, first_block);
  ast::Configure(data->module, options.allowed_extensions, options.dialect);

  Diagnostics diagnostics;
  const Failure failure = data->arena.Run([&] {
    if (const auto omissions = fill(data->module, data->arena, diagnostics)) {
      resolver::Resolve(data->module, *omissions, data->arena, diagnostics);
    }
    data->entry_points_by_name = data->arena.Copy(data->module.entry_points);
    std::ranges::sort(data->entry_points_by_name, {}, &ast::Function::name);
  });
  diagnostics.AddFailure(failure, data->arena);
  data->ok = !diagnostics.has_errors();
  data->diagnostics = diagnostics.Finish(data->module.sources);
  return data;
}

Program ProgramAccess::Build(const ParseOptions& options, size_t source_bytes, Fill fill) {
  return GuardMemory([&] { return Program(Check(options, source_bytes, fill)); }, OutOfMemory);
}

const ast::Function* ProgramAccess::FindEntryPoint(const Program& program, std::string_view name) {
  const std::span<const ast::Function*> sorted = program.data_->entry_points_by_name;
  const auto found = std::ranges::lower_bound(sorted, name, {}, &ast::Function::name);
  return found != sorted.end() && (*found)->name == name ? *found : nullptr;
}

const ast::Function* ProgramAccess::SelectEntryPoint(const Program& program, std::string_view name,
                                                     Diagnostics& diagnostics) {
  const List<const ast::Function*> all = ModuleOf(program).entry_points;
  if (name.empty() && all.size() == 1) return all[0];
  if (const ast::Function* found = FindEntryPoint(program, name)) return found;

  const char* message = "the module has no entry point named '{}'";
  if (name.empty()) {
    message = all.empty() ? "the module has no entry point"
                          : "the module has several entry points, and none is chosen";
  }
  Report report = diagnostics.Error(kNowhere, "unknown-entry-point", message, name);
  for (const ast::Function* function : all) {
    report.Note(function->span, "'{}' is an entry point", function->name);
  }
  return nullptr;
}

Program Program::Parse(std::string_view source, const ParseOptions& options) {
  const SourceFile file = {.name = {}, .text = source};
  return ParseFiles({&file, 1}, options);
}

Program Program::ParseFiles(std::span<const SourceFile> files, const ParseOptions& options) {
  size_t source_bytes = 0;
  for (const SourceFile& file : files) source_bytes += file.text.size();
  const auto read = [&](ast::Module& module, Arena& arena, Diagnostics& diagnostics) {
    return reader::Read(files, {.keep_syntax = options.keep_syntax}, module, arena, diagnostics);
  };
  return ProgramAccess::Build(options, source_bytes, read);
}

bool Program::ok() const { return data_ != nullptr && data_->ok; }

std::span<const Diagnostic> Program::diagnostics() const {
  if (data_ == nullptr) return {&OutOfMemoryDiagnostic(), 1};
  return data_->diagnostics;
}

std::string_view Program::source() const {
  if (data_ == nullptr || data_->module.sources.files().empty()) return "";
  if (data_->print == nullptr) return data_->module.sources.files()[0].text;
  if (data_->printed == nullptr) {
    auto text = GuardMemory([&] { return std::make_unique<std::string>(data_->print(*this)); });
    // Of several threads that print at once, the first to finish gives the text for all.
    const std::string* none = nullptr;
    if (text && !text->empty() && data_->printed.compare_exchange_strong(none, text.get())) {
      return *text.release();
    }
  }
  const std::string* printed = data_->printed;
  return printed != nullptr ? std::string_view(*printed) : "";
}

std::vector<SourceFile> Program::files() const {
  if (data_ == nullptr) return {};
  return GuardMemory([&] {
    std::vector<SourceFile> files;
    for (const SourceMap::File& file : data_->module.sources.files()) {
      files.push_back({file.name, file.text});
    }
    return files;
  });
}

std::vector<EntryPoint> Program::entry_points() const {
  if (!ok()) return {};
  return GuardMemory([&] {
    std::vector<EntryPoint> entry_points;
    entry_points.reserve(data_->module.entry_points.size());
    for (const ast::Function* function : data_->module.entry_points) {
      entry_points.push_back({function->name, function->stage});
    }
    return entry_points;
  });
}

}  // namespace umber
