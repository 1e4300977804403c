// SPDX-License-Identifier: Apache-2.0

#include "umber/program.h"

#include <algorithm>
#include <utility>

#include "src/api/program_data.h"
#include "src/ast/dump.h"
#include "src/base/diagnostics.h"
#include "src/base/out_of_memory.h"
#include "src/reader/reader.h"
#include "src/resolver/resolve.h"

namespace umber {

Program ProgramAccess::Parse(std::string_view source, const ParseOptions& options) {
  const size_t first_block = 16384 + std::min<size_t>(source.size(), 1 << 16) * 16;
  auto data = std::make_shared<Program::Data>(options.memory_budget, first_block);
  data->module.allowed = options.allowed_extensions;

  Diagnostics diagnostics;
  const Failure failure = data->arena.Run([&] {
    if (const auto omissions = reader::Read(source, data->module, data->arena, diagnostics)) {
      resolver::Resolve(data->module, *omissions, data->arena, diagnostics);
    }
    data->entry_points_by_name = data->arena.Copy(data->module.entry_points);
    std::ranges::sort(data->entry_points_by_name, {}, &ast::Function::name);
  });
  diagnostics.AddFailure(failure, data->arena);
  data->ok = !diagnostics.has_errors();
  data->diagnostics = diagnostics.Finish(source);
  return Program(std::move(data));
}

const ast::Function* ProgramAccess::FindEntryPoint(const Program& program, std::string_view name) {
  const std::span<const ast::Function*> sorted = program.data_->entry_points_by_name;
  const auto found = std::ranges::lower_bound(sorted, name, {}, &ast::Function::name);
  return found != sorted.end() && (*found)->name == name ? *found : nullptr;
}

Program Program::Parse(std::string_view source, const ParseOptions& options) {
  return GuardMemory([&] { return ProgramAccess::Parse(source, options); },
                     ProgramAccess::OutOfMemory);
}

bool Program::ok() const { return data_ != nullptr && data_->ok; }

std::span<const Diagnostic> Program::diagnostics() const {
  if (data_ == nullptr) return {&OutOfMemoryDiagnostic(), 1};
  return data_->diagnostics;
}

std::string_view Program::source() const { return data_ != nullptr ? data_->module.source : ""; }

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

std::string Program::DumpAst() const {
  if (!ok()) return {};
  return GuardMemory([&] { return ast::Dump(data_->module); });
}

}  // namespace umber
