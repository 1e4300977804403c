// SPDX-License-Identifier: Apache-2.0
//
// The file as a whole, its functions, and the names of variables.

#include "src/writer/msl/printer.h"

#include <algorithm>

#include "src/writer/msl/reserved_words.h"
#include "src/writer/msl/transforms/transforms.h"

namespace umber::writer::msl {

using ast::AddressSpace;

constexpr auto kShapedNames = text::ShapedNamesOf(builtin::Language::kMsl);

Printer::Printer(const Job& job)
    : text::Printer(job, {.language = builtin::Language::kMsl,
                          .shaped_names = kShapedNames.data(),
                          .has_const_locals = true}),
      shared_with_host_(job.arena),
      holders_(job.arena),
      matrices_(job.arena, transform::IsMatrix) {}

void Printer::WriteFile() {
  entry_point_name_ = NameEntryPoint(IsReservedInMetal);
  DeclareAllButEntryPoint();
  PrintFunction(lowered_.entry_point());
  WriteMslFileHead(job_.options, job_.output.compiler_flags,
                   [&](std::string_view text) { out_ << text; });
  Finish();
}

void Printer::WritePart() {
  const ast::Function& source = *lowered_.source_entry_point;
  text::Buffer scope(job_.arena, 32);
  scope << "umber_" << source.id;
  // A name that has lost some of the author's, or all, may be another entry point's too.
  entry_point_name_ = NameEntryPoint(IsReservedInMetal);
  if (entry_point_name_ != source.name &&
      entry_point_name_ != job_.arena.Concatenate({source.name, "_"}) &&
      job_.options.entry_point_name.empty()) {
    entry_point_name_ = job_.arena.Concatenate({scope.view(), "_", entry_point_name_});
    job_.output.entry_point = entry_point_name_;
  }

  TopLevel([&] { out_ << "namespace " << scope.view() << " {"; });
  DeclareAllButEntryPoint();
  qualifier_ = job_.arena.Concatenate({scope.view(), "::"});
  ForgetModuleUses();
  PrintFunction(lowered_.entry_point());
  Finish();
}

void Printer::DeclareAllButEntryPoint() {
  for (const ast::ModuleVariable* variable : lowered_.variables) {
    if (variable->space == AddressSpace::kUniform || variable->space == AddressSpace::kStorage) {
      MarkSharedWithHost(*variable->type);
    }
  }
  for (const std::string_view preamble : lowered_.preambles) TopLevel([&] { out_ << preamble; });
  for (const ast::Variable* constant : lowered_.constants) DeclareConstant(*constant);
  const auto is_global = [](const ast::Variable* variable) { return IsGlobal(*variable); };
  if (std::ranges::any_of(lowered_.variables, is_global)) DeclareGlobals();
  for (const ast::Function* function : lowered_.functions) {
    if (function != &lowered_.entry_point()) PrintFunction(*function);
  }
}

// Metal refuses a matrix at program scope, since it would need a global constructor.
bool Printer::IsMadeByFunction(const ast::Type& constant) {
  return matrices_.FindsIn(constant) || constant.Has(ast::kHasSubgroupMatrix) ||
         (constant.Has(ast::kHasF16) &&
          lowered_.workarounds.Has(transform::Workaround::kLocalF16Constants));
}

void Printer::DeclareConstant(const ast::Variable& constant) {
  const bool is_function = IsMadeByFunction(*constant.type);
  TopLevel([&] {
    out_ << (is_function ? "static " : "static constant ");
    PrintDeclarator(*constant.type, NameOf(constant));
    out_ << (is_function ? "() { return " : " = ");
    Print(constant.initializer);
    out_ << (is_function ? "; }" : ";");
  });
}

// It holds the private variables themselves, and refers to the others.
void Printer::DeclareGlobals() {
  DeclareStruct("umber_Globals", [&] {
    for (const ast::ModuleVariable* variable : lowered_.variables) {
      if (!IsGlobal(*variable)) continue;
      span_ = variable->span;
      NewLine();
      if (variable->space == AddressSpace::kPrivate) {
        PrintDeclarator(*variable->type, NameOf(*variable));
      } else {
        PrintReference(*variable);
      }
      out_ << ';';
    }
  });
}

void Printer::PrintSignature(const ast::Function& function) {
  if (&function == &lowered_.entry_point()) return PrintEntrySignature();
  out_ << "static ";
  PrintDeclarator(*function.return_type, NameOf(function));
  out_ << '(';
  for (const ast::Variable* parameter : function.parameters) {
    if (parameter != function.parameters.front()) out_ << ", ";
    if (parameter->type == &kGlobalsType) {
      out_ << "thread umber_Globals& g";
    } else if (parameter->space == AddressSpace::kNone) {
      PrintDeclarator(*parameter->type, NameOf(*parameter));
    } else {
      PrintReference(*parameter);
    }
  }
  out_ << ')';
}

void Printer::PrintDeclare(const ast::Variable& variable) {
  if (variable.type != &kGlobalsType) return text::Printer::PrintDeclare(variable);
  PrintGather(variable.initializer->As<ast::Call>());
}

void Printer::PrintVariable(const ast::Variable& variable) {
  if (variable.type == &kGlobalsType) {
    out_ << 'g';
    return;
  }
  if (IsGlobal(variable)) {
    if (gathering_) return PrintBound(variable);
    out_ << "g.";
  } else if (variable.space == AddressSpace::kOutput) {
    out_ << "out.";
  } else if (variable.space == AddressSpace::kInput && IsStageIn(*variable.io)) {
    out_ << "in.";
  } else if (variable.kind == ast::DeclarationKind::kConst) {
    Qualify();
  }
  out_ << NameOf(variable);
  if (variable.kind == ast::DeclarationKind::kConst && IsMadeByFunction(*variable.type))
    out_ << "()";
}

}  // namespace umber::writer::msl
