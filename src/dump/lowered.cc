// SPDX-License-Identifier: Apache-2.0
//
// The dump's names, declarations and statements.

#include "src/dump/lowered.h"

#include <algorithm>
#include <utility>

#include "src/dump/lowered_dumper.h"

namespace umber::writer {

void DumpLowered(const Job& job) { dump::Dumper(job).Run(); }

namespace dump {

using ast::StatementKind;

Dumper::Dumper(const Job& job)
    : job_(job),
      lowered_(job.lowered),
      out_(job.arena, 2048),
      variable_names_(job.arena.NewArray<std::string_view>(job.lowered.variable_count)),
      function_names_(job.arena.NewArray<std::string_view>(job.lowered.function_count)),
      struct_names_(job.arena),
      times_given_(job.arena),
      structs_(job.arena) {}

void Dumper::Run() {
  // The module's names are given first, so that none of them depends on the names of locals.
  for (const auto& constant : lowered_.spec_constants) NameOf(*constant.variable);
  for (const ast::Variable* constant : lowered_.constants) NameOf(*constant);
  for (const ast::Variable* variable : lowered_.variables) NameOf(*variable);
  for (const ast::Function* function : lowered_.functions) NameOf(*function);
  job_.output.entry_point = NameOf(lowered_.entry_point());

  PrintModuleVariables();
  for (const ast::Function* function : lowered_.functions) PrintFunction(*function);

  // Only now is it known which structures head the text. Printing one may name more.
  const text::Buffer rest = std::exchange(out_, text::Buffer(job_.arena, 2048));
  for (size_t printed = 0; printed < structs_.size();) PrintStruct(*structs_[printed++]);
  out_ << rest.view();
  job_.output.text = out_.view();
}

std::string_view Dumper::NewName(std::string_view name, bool generated) {
  text::Buffer result(job_.arena, name.size() + 16);
  if (generated) result << '_';
  result << (name.empty() ? "unnamed" : name);
  uint32_t number = ++times_given_[{function_, result.view()}];
  if (function_ != nullptr) number += times_given_[{nullptr, result.view()}];
  if (number > 1) result << '#' << number;
  return result.view();
}

std::string_view Dumper::NameOf(const ast::Declaration& declaration) {
  std::string_view& name =
      (declaration.IsVariable() ? variable_names_ : function_names_)[declaration.id];
  if (name.empty()) name = NewName(declaration.name, declaration.generated);
  return name;
}

std::string_view Dumper::NameOf(const ast::Struct& type) {
  std::string_view& name = struct_names_[&type];
  if (name.empty()) {
    // The name belongs to the module, even if a function is the first to use it.
    const ast::Function* user = std::exchange(function_, nullptr);
    name = NewName(type.name, type.declaration == nullptr && !type.name.starts_with('_'));
    function_ = user;
    structs_.Push(&type);
  }
  return name;
}

void Dumper::PrintModuleVariables() {
  for (const transform::SpecConstant& constant : lowered_.spec_constants) {
    if (constant.id.has_value()) out_ << "@id(" << *constant.id << ") ";
    out_ << "override " << NameOf(*constant.variable) << ": ";
    PrintType(*constant.variable->type);
    out_ << " = ";
    Print(constant.variable->initializer);
    out_ << ";\n";
  }
  for (const ast::Variable* constant : lowered_.constants) {
    PrintVariable(*constant);
    out_ << ";\n";
  }

  Map<const void*, const transform::Resource*> resources(job_.arena);
  for (const transform::Resource& resource : lowered_.resources) {
    resources[resource.variable] = &resource;
  }
  for (const ast::ModuleVariable* variable : lowered_.variables) {
    if (const transform::Resource* resource = resources[variable]) {
      if (resource->holder != nullptr) {
        out_ << "@argument_buffer(" << resource->holder->index << ") ";
      }
      out_ << "@slot(" << variable->binding.group << ", " << variable->binding.binding << ") ";
    }
    if (variable->representation == ast::Representation::kBytes) out_ << "@byte_addressed ";
    if (variable->io != nullptr) {
      PrintIo(*variable->io);
      out_ << ' ';
    }
    PrintVariable(*variable);
    out_ << ";\n";
  }
}

void Dumper::PrintStruct(const ast::Struct& type) {
  out_ << "struct " << NameOf(type) << ' ';
  OpenBlock();
  for (const ast::StructMember& member : type.members) {
    NewLine();
    if (member.align != member.type->align) out_ << "@align(" << member.align << ") ";
    if (member.size != member.type->size) out_ << "@size(" << member.size << ") ";
    out_ << member.name << ": ";
    PrintType(*member.type);
    out_ << ',';
  }
  CloseBlock();
  out_ << "\n\n";
}

void Dumper::PrintVariable(const ast::Variable& variable) {
  using enum ast::AddressSpace;
  if (variable.kind != ast::DeclarationKind::kVar) {
    out_ << (variable.kind == ast::DeclarationKind::kConst ? "const " : "let ");
  } else if (variable.space == kFunction || variable.space == kHandle) {
    out_ << "var ";
  } else {
    out_ << "var<" << ast::NameOf(ast::kAddressSpaceNames, variable.space);
    if (variable.space == kStorage) out_ << ", " << ast::NameOf(ast::kAccessNames, variable.access);
    out_ << "> ";
  }
  out_ << NameOf(variable) << ": ";
  PrintType(*variable.type);
  if (variable.initializer != nullptr) {
    out_ << " = ";
    Print(variable.initializer);
  }
}

void Dumper::PrintParameter(const ast::Variable& parameter) {
  out_ << NameOf(parameter) << ": ";
  if (parameter.space == ast::AddressSpace::kNone) return PrintType(*parameter.type);
  out_ << "ref<" << ast::NameOf(ast::kAddressSpaceNames, parameter.space) << ", ";
  PrintType(*parameter.type);
  out_ << '>';
}

void Dumper::PrintFunction(const ast::Function& function) {
  if (out_.size() != 0) out_ << '\n';
  function_ = &function;
  if (&function == &lowered_.entry_point()) PrintStage();
  out_ << "fn " << NameOf(function) << '(';
  std::string_view separator = "";
  for (const ast::Variable* parameter : function.parameters) {
    out_ << std::exchange(separator, ", ");
    PrintParameter(*parameter);
  }
  out_ << ") ";
  if (function.return_type != ast::kVoidType) {
    out_ << "-> ";
    PrintType(*function.return_type);
    out_ << ' ';
  }
  PrintBlock(*function.body);
  out_ << '\n';
  function_ = nullptr;
}

void Dumper::PrintStage() {
  out_ << '@' << ast::NameOf(ast::kStageNames, lowered_.stage);
  if (lowered_.stage == Stage::kCompute) {
    for (size_t axis = 0; axis < 3; ++axis) {
      out_ << (axis == 0 ? " @workgroup_size(" : ", ");
      if (lowered_.specialized_size[axis] != nullptr) {
        Print(lowered_.specialized_size[axis]);
      } else {
        out_ << lowered_.workgroup_size[axis];
      }
    }
    out_ << ')';
  }
  if (lowered_.subgroup_size != 0) out_ << " @subgroup_size(" << lowered_.subgroup_size << ')';
  out_ << '\n';
}

void Dumper::PrintStatement(const ast::Statement& statement) {
  NewLine();
  switch (statement.kind) {
    case StatementKind::kBlock: return PrintBlock(statement.As<ast::Block>());
    case StatementKind::kIf: return PrintIf(statement.As<ast::IfElse>());
    case StatementKind::kSwitch: return PrintSwitch(statement.As<ast::Switch>());
    case StatementKind::kLoop: return PrintLoop(statement.As<ast::Loop>());
    default: PrintSimpleStatement(statement); out_ << ';';
  }
}

void Dumper::PrintSimpleStatement(const ast::Statement& statement) {
  switch (statement.kind) {
    case StatementKind::kDeclare: return PrintVariable(*statement.As<ast::Declare>().variable);
    case StatementKind::kEvaluate: return Print(statement.As<ast::Evaluate>().call);
    case StatementKind::kAssign:
      Print(statement.As<ast::Assign>().target);
      out_ << " = ";
      return Print(statement.As<ast::Assign>().value);
    case StatementKind::kOutput:
      out_ << "output(";
      PrintIo(*statement.As<ast::SetOutput>().io);
      out_ << ") = ";
      return Print(statement.As<ast::SetOutput>().value);
    case StatementKind::kReturn:
      out_ << "return";
      if (const ast::Expression* value = statement.As<ast::Return>().value) {
        out_ << ' ';
        Print(value);
      }
      return;
    case StatementKind::kBreak: out_ << "break"; return;
    case StatementKind::kContinue: out_ << "continue"; return;
    case StatementKind::kDiscard: out_ << "discard"; return;
    default: job_.arena.InternalError("a statement was not lowered");
  }
}

// A chain of `else if` has no limit, so this does not recurse along it.
void Dumper::PrintIf(const ast::IfElse& first) {
  const ast::Statement* rest = &first;
  while (const auto* branch = rest->If<ast::IfElse>()) {
    out_ << "if ";
    Print(branch->condition);
    out_ << ' ';
    PrintBlock(*branch->body);
    rest = branch->otherwise;
    if (rest == nullptr) return;
    out_ << " else ";
  }
  PrintBlock(rest->As<ast::Block>());
}

void Dumper::PrintSwitch(const ast::Switch& statement) {
  out_ << "switch ";
  Print(statement.selector);
  out_ << ' ';
  OpenBlock();
  for (const ast::Clause& clause : statement.clauses) {
    NewLine() << "case";
    std::string_view separator = " ";
    for (const ast::Expression* selector : clause.selectors) {
      out_ << std::exchange(separator, ", ");
      if (selector == nullptr) {
        out_ << "default";
      } else {
        Print(selector);
      }
    }
    out_ << ' ';
    PrintBlock(*clause.body);
  }
  CloseBlock();
}

// A lowered loop may have any mix of parts, so even a `for` or `while` can end in `continuing`.
void Dumper::PrintLoop(const ast::Loop& loop) {
  if (loop.termination == ast::Termination::kFinite) out_ << "@finite ";
  if (loop.termination == ast::Termination::kFiniteUnlessLimitIsLast) {
    out_ << "@finite_unless_limit_is_last ";
  }
  ast::Statements steps = {};
  if (loop.continuing != nullptr) steps = loop.continuing->statements;
  const bool steps_in_header = loop.form == ast::LoopForm::kFor && loop.break_if == nullptr &&
                               steps.size() == 1 && steps[0]->kind == StatementKind::kAssign;
  if (loop.initializer != nullptr || steps_in_header) {
    out_ << "for (";
    if (loop.initializer != nullptr) PrintSimpleStatement(*loop.initializer);
    out_ << "; ";
    if (loop.condition != nullptr) Print(loop.condition);
    out_ << "; ";
    if (steps_in_header) PrintSimpleStatement(*steps[0]);
    out_ << ") ";
  } else if (loop.condition != nullptr) {
    out_ << "while ";
    Print(loop.condition);
    out_ << ' ';
  } else {
    out_ << "loop ";
  }

  OpenBlock(loop.body->statements);
  if (!steps_in_header && (!steps.empty() || loop.break_if != nullptr)) {
    NewLine() << "continuing ";
    OpenBlock(steps);
    if (loop.break_if != nullptr) {
      NewLine() << "break if ";
      Print(loop.break_if);
      out_ << ';';
    }
    CloseBlock();
  }
  CloseBlock();
}

void Dumper::PrintBlock(const ast::Block& block) {
  OpenBlock(block.statements);
  CloseBlock();
}

void Dumper::OpenBlock(ast::Statements statements) {
  out_ << '{';
  ++indent_;
  for (const ast::Statement* statement : statements) PrintStatement(*statement);
}

void Dumper::CloseBlock() {
  --indent_;
  NewLine() << '}';
}

text::Buffer& Dumper::NewLine() {
  // Deeper code is indented no further, or the text would grow as the square of the nesting.
  constexpr size_t kDeepestIndent = 32;
  const size_t spaces = 2 * std::min(indent_, kDeepestIndent);
  std::fill_n((out_ << '\n').Extend(spaces), spaces, ' ');
  return out_;
}

}  // namespace dump
}  // namespace umber::writer
