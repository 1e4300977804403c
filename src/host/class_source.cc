// SPDX-License-Identifier: Apache-2.0

#include "src/host/class_source.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "absl/strings/str_join.h"
#include "src/api/program_data.h"
#include "src/base/out_of_memory.h"

namespace umber::host {
namespace {

// So that the generated file is the same, whichever way an editor or a checkout ends lines.
std::string WithUnixLines(std::string_view source) {
  std::string text;
  for (size_t i = 0; i < source.size(); ++i) {
    if (!source.substr(i).starts_with("\r\n")) text += source[i] == '\r' ? '\n' : source[i];
  }
  if (!text.ends_with('\n')) text += '\n';
  return text;
}

// Those of a valid program of one file, without its comments.
std::vector<std::string_view> TokensOf(const Program& program) {
  std::vector<std::string_view> tokens;
  for (const ast::SourceToken& token : ProgramAccess::ModuleOf(program).tokens) {
    if (token.kind == ast::SourceTokenKind::kComment) continue;
    tokens.push_back(program.source().substr(token.span.begin, token.span.end - token.span.begin));
  }
  return tokens;
}

// `bindings` are by the name of the variable.
std::string MoveImmediates(const Program& program, std::string_view space,
                           const std::map<std::string_view, uint32_t>& bindings) {
  const std::vector<std::string_view> tokens = TokensOf(program);
  std::string text;
  const char* copied = program.source().data();
  const auto replace = [&](size_t first, size_t last, std::string_view with) {
    text.append(copied, tokens[first].data()).append(with);
    copied = tokens[last].data() + tokens[last].size();
  };
  for (size_t i = 0; i + 4 < tokens.size(); ++i) {
    if (tokens[i] == "requires") {
      std::vector<std::string> kept;
      const size_t first = i;
      while (tokens[++i] != ";") {
        if (tokens[i] != "," && tokens[i] != "immediate_address_space")
          kept.emplace_back(tokens[i]);
      }
      replace(first, i, kept.empty() ? "" : "requires " + absl::StrJoin(kept, ", ") + ";");
    } else if (tokens[i + 1] == "<" && tokens[i + 2] == "immediate") {
      if (tokens[i] == "ptr") replace(i + 2, i + 2, space);
      if (tokens[i] != "var") continue;
      const uint32_t binding = bindings.at(tokens[i + (tokens[i + 3] == "," ? 5 : 4)]);
      replace(i, i + 2, FormatString("@group(0) @binding({}) var<{}", binding, space));
    }
  }
  return text.append(copied, program.source().data() + program.source().size());
}

std::string BindImmediates(HostModule& module, std::string source) {
  Reflection& reflection = module.reflection;
  std::set<BindingPoint> taken;
  std::vector<VariableInfo*> immediates;
  for (VariableInfo& variable : reflection.variables) {
    if (variable.binding) taken.insert(*variable.binding);
    if (variable.kind == VariableInfo::Kind::kImmediate) immediates.push_back(&variable);
  }
  if (immediates.empty()) return source;

  // A uniform buffer has stricter rules for where such parts may lie.
  const auto is_aggregate = [&](const TypeInfo::Member& member) {
    const TypeInfo::Kind kind = reflection.types[member.type].kind;
    return kind == TypeInfo::Kind::kStruct || kind == TypeInfo::Kind::kArray;
  };
  const bool needs_storage = std::ranges::any_of(immediates, [&](const VariableInfo* variable) {
    return std::ranges::any_of(reflection.types[variable->type].members, is_aggregate);
  });
  std::map<std::string_view, uint32_t> bindings;
  uint32_t next = 0;
  for (VariableInfo* variable : immediates) {
    while (taken.contains({0, next})) ++next;
    bindings[variable->name] = next;
    variable->binding = BindingPoint{0, next++};
    variable->min_binding_size = reflection.types[variable->type].size;
    variable->kind =
        needs_storage ? VariableInfo::Kind::kStorageBuffer : VariableInfo::Kind::kUniformBuffer;
    module.former_immediates.insert(variable);
  }

  ParseOptions options = ProgramAccess::OptionsOf(module.program);
  options.keep_syntax = true;
  Program program = Program::Parse(source, options);
  if (program.ok()) {
    source = MoveImmediates(program, needs_storage ? "storage" : "uniform", bindings);
    program = Program::Parse(source, ProgramAccess::OptionsOf(module.program));
  }
  for (const Diagnostic& diagnostic : program.diagnostics()) {
    if (diagnostic.severity != Severity::kError) continue;
    module.Fail(diagnostic.code == "out-of-memory" ? "out-of-memory" : "host-parameter",
                "a host class cannot pass this module's immediate data: " + diagnostic.message);
    break;
  }
  return source;
}

}  // namespace

std::string ClassSource(HostModule& module) {
  const Program& program = module.program;
  if (ProgramAccess::ModuleOf(program).sources.files().size() == 1) {
    return BindImmediates(module, WithUnixLines(program.source()));
  }
  // Files cannot simply be joined, since each may start with directives.
  Output whole = Generate(
      program, {.target = Target::kWgsl, .memory_budget = module.options.options.memory_budget});
  if (whole.ok) return BindImmediates(module, std::move(whole.text));
  module.errors = std::move(whole.diagnostics);
  if (module.ok()) module.errors.push_back(OutOfMemoryDiagnostic());
  return "";
}

}  // namespace umber::host
