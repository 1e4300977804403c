// SPDX-License-Identifier: Apache-2.0

#include "src/ast/builder.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "src/ast/extensions.h"
#include "src/base/limits.h"

namespace umber::ast {
namespace {

Nesting NestingOf(const Statement* statement) { return {statement->braces, statement->depth}; }

Nesting Deeper(Nesting one, Nesting other) {
  return {std::max(one.braces, other.braces), std::max(one.depth, other.depth)};
}

Nesting InBraces(Nesting inner) { return {inner.braces + 1, inner.depth + 1}; }

}  // namespace

Builder::Builder(Module& module, size_t source_bytes, Arena& arena, Diagnostics& diagnostics)
    : module_(module),
      arena_(arena),
      diagnostics_(diagnostics),
      symbols_(*arena.New<SymbolTable>(arena, source_bytes)),
      bindings_(arena, std::min<size_t>(source_bytes / 32 + 32, 1024)),
      shadowed_(arena, 32),
      free_names_(arena, 32),
      declarations_(arena, source_bytes / 256 + 8),
      free_names_by_id_(arena, source_bytes / 256 + 8),
      controls_(arena) {
  module.symbols = &symbols_;
  AdmitSymbols();
}

Symbol Builder::Intern(std::string_view text) {
  Symbol symbol = symbols_.Find(text);
  if (symbol == Symbol::kNone) symbol = symbols_.Intern(arena_.Concatenate({text})).symbol;
  AdmitSymbols();
  return symbol;
}

void Builder::CloseScope(size_t scope) {
  --scope_;
  while (shadowed_.size() > scope) {
    const Shadowed shadowed = shadowed_.Pop();
    Binding& binding = bindings_[IndexOf(shadowed.symbol)];
    binding.local = shadowed.local;
    binding.scope = shadowed.scope;
  }
}

void Builder::ReportRedeclaration(const Variable& variable, const Declaration& first) {
  if (allows_redeclarations_) return;
  diagnostics_
      .Error(variable.span, "redeclaration", "'{}' is already declared in this scope",
             variable.name)
      .Note(first.span, "'{}' is first declared here", variable.name);
}

void Builder::PassLimit(Span span, const char* code, const char* what, uint32_t limit) const {
  diagnostics_.Error(span, code, "this passes the limit of {} {}", limit, what);
  arena_.Abandon(Failure::kReported);
}

Statement Builder::Header(StatementKind kind, Span span, Nesting nesting) const {
  CheckNesting(span, nesting);
  return {.kind = kind,
          .span = span,
          .braces = static_cast<uint8_t>(nesting.braces),
          .depth = static_cast<uint16_t>(nesting.depth)};
}

Block* Builder::NewBlock(Span span, Statements statements, Attributes attributes) {
  Nesting inner;
  for (const Statement* statement : statements) {
    if (statement->depth != 0) [[unlikely]]
      inner = Deeper(inner, NestingOf(statement));
  }
  return arena_.New<Block>(Header(StatementKind::kBlock, span, InBraces(inner)), statements,
                           attributes);
}

IfElse* Builder::NewIf(Span span, const Expression* condition, const Block* body,
                       const Statement* otherwise, Attributes attributes) {
  Nesting rest;
  if (otherwise != nullptr) {
    rest = NestingOf(otherwise);
    if (otherwise->kind != StatementKind::kBlock) ++rest.depth;
  }
  return arena_.New<IfElse>(Header(StatementKind::kIf, span, Deeper(NestingOf(body), rest)),
                            condition, body, otherwise, attributes);
}

Switch* Builder::NewSwitch(Span span, const Expression* selector, List<Clause> clauses,
                           Attributes attributes, Attributes body_attributes) {
  Nesting inner;
  size_t selectors = 0;
  for (const Clause& clause : clauses) {
    inner = Deeper(inner, NestingOf(clause.body));
    selectors += clause.selectors.size();
    if (selectors > limits::kCaseSelectors) {
      PassLimit(clause.span, "selector-limit", "case selectors in one 'switch'",
                limits::kCaseSelectors);
    }
  }
  return arena_.New<Switch>(Header(StatementKind::kSwitch, span, InBraces(inner)), selector,
                            clauses, attributes, body_attributes, span);
}

Loop* Builder::NewLoop(Span span, LoopForm form, const Statement* initializer,
                       const Expression* condition, const Block* body, const Block* continuing,
                       const Expression* break_if, Attributes attributes) {
  Nesting nesting = NestingOf(body);
  if (initializer != nullptr) nesting = Deeper(nesting, InBraces(NestingOf(initializer)));
  if (continuing != nullptr) {
    const Nesting own = NestingOf(continuing);
    nesting = Deeper(nesting, form == LoopForm::kLoop ? InBraces(own) : own);
  }
  return arena_.New<Loop>(Header(StatementKind::kLoop, span, nesting), form, Termination::kUnknown,
                          initializer, condition, body, continuing, break_if, attributes);
}

size_t Builder::OpenFunction(Function& function, List<Variable*> parameters) {
  if (parameters.size() > limits::kParameters) {
    PassLimit(parameters[limits::kParameters]->span, "parameter-limit", "parameters",
              limits::kParameters);
  }
  function.parameters = arena_.Copy(List<const Variable*>(parameters.data(), parameters.size()));
  const size_t scope = OpenScope();
  local_count_ = 0;
  for (Variable* parameter : parameters) DeclareLocal(*parameter);
  return scope;
}

void Builder::CloseFunction(Function& function, size_t scope, const Block* body) {
  function.body = body;
  function.local_count = local_count_;
  CloseScope(scope);
}

void Builder::Add(Declaration& declaration) {
  if (declaration.kind == DeclarationKind::kStruct) {
    const List<MemberDeclaration> members = declaration.As<StructDeclaration>().members;
    if (members.size() > limits::kStructMembers) {
      PassLimit(members[limits::kStructMembers].span, "member-limit", "members in one structure",
                limits::kStructMembers);
    }
  }
  declaration.module_scope = true;
  declaration.id = static_cast<uint32_t>(declarations_.size());
  declarations_.Push(&declaration);
  free_names_by_id_.Push(free_names_.Take(0));
  ++declaration_count_;
}

void Builder::Drop() {
  free_names_.Clear();
  ++declaration_count_;
}

void Builder::AddExtension(Span span, Extension extension) {
  if (!module_.allowed.Has(extension)) {
    diagnostics_.Error(span, "extension-not-allowed", "the extension '{}' is not allowed here",
                       NameOf(kExtensionNames, extension));
  }
  // Even after an error, so that its uses are not reported too.
  (NeedsEnable(extension) ? module_.enabled : module_.required).Add(extension);
  if (extension == Extension::kSubgroupSizeControl || extension == Extension::kSubgroupMatrix ||
      extension == Extension::kChromiumSubgroupMatrix) {
    module_.enabled.Add(Extension::kSubgroups);
  }
}

// `Finish` checks the extension of a suffix, since its directive may yet come in a later file.
void Builder::NoteSuffix(TypeKind scalar, Span span) {
  std::optional<Span>& first =
      first_suffixed_[static_cast<size_t>(scalar) - static_cast<size_t>(TypeKind::kF16)];
  if (!first) first = span;
}

void Builder::Finish() {
  module_.declarations = declarations_.list();
  module_.tallest_expression = tallest_;
  module_.free_names = free_names_by_id_.list();
  module_.diagnostic_controls = controls_.list();
  const auto& [f16, i64, u64, f64] = first_suffixed_;
  if (f16 && !module_.enabled.Has(Extension::kF16)) {
    diagnostics_.Error(*f16, "extension-not-enabled", "the suffix 'h' needs 'enable f16;'")
        .Fix(Span{}, "enable f16;\n");
  }
  if (i64) RequireExtension(module_, Extension::kShaderInt64, *i64, "i64", diagnostics_);
  if (u64) RequireExtension(module_, Extension::kShaderInt64, *u64, "u64", diagnostics_);
  if (f64) RequireExtension(module_, Extension::kShaderF64, *f64, "f64", diagnostics_);
}

}  // namespace umber::ast
