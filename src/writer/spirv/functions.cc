// SPDX-License-Identifier: Apache-2.0
//
// Functions. The author's entry point is written in place of the one call that its wrapper makes. A
// driver would have to copy all of it there, which takes NVIDIA's 2% longer over a shader.
#include <algorithm>

#include "src/writer/spirv/module_writer.h"
#include "src/writer/spirv/transforms/transforms.h"

namespace umber::writer::spirv {
namespace {

constexpr uint32_t kMaxLocals = 524287;

// The call in `f(...);` or `let result = f(...);`, if `f` is the author's and can be written there.
const ast::Call* InlinedCallIn(const ast::Statement& statement) {
  const ast::Expression* value = nullptr;
  if (const auto* evaluate = statement.If<ast::Evaluate>()) {
    value = evaluate->call;
  } else if (const auto* declare = statement.If<ast::Declare>()) {
    if (declare->variable->kind == ast::DeclarationKind::kLet)
      value = declare->variable->initializer;
  }
  if (value == nullptr || value->op != ast::Op::kCall) return nullptr;
  const ast::Function& callee = ast::CalleeOf(value->As<ast::Call>());
  return callee.generated || ReturnsEarly(*callee.body) ? nullptr : &value->As<ast::Call>();
}

}  // namespace

void ModuleWriter::WriteFunctions() {
  const ast::Function& wrapper = lowered_.entry_point();
  const ast::Statements statements = wrapper.body->statements;
  const auto call = std::ranges::find_if(
      statements, [](const ast::Statement* each) { return InlinedCallIn(*each) != nullptr; });
  const ast::Function* inner =
      call != statements.end() ? &ast::CalleeOf(*InlinedCallIn(**call)) : nullptr;

  for (const ast::Function* function : lowered_.functions) {
    if (function == inner || function == &wrapper) continue;
    BeginFunction(*function, function->name);
    Block(*function->body);
    EndFunction(*function);
  }
  BeginFunction(wrapper, lowered_.source_entry_point->name);
  Statements({statements.begin(), call});
  if (inner != nullptr) {
    InPlace(**call);
    Statements({call + 1, statements.end()});
  }
  EndFunction(wrapper);
}

void ModuleWriter::InPlace(const ast::Statement& statement) {
  const ast::Call& call = *InlinedCallIn(statement);
  const ast::Function& function = ast::CalleeOf(call);
  for (size_t i = 0; i < call.arguments.size(); ++i) {
    const ast::Variable& parameter = *function.parameters[i];
    out_.Name(variables_[parameter.id].id = Value(call.arguments[i]), parameter.name);
  }

  const ast::Statements body = function.body->statements;
  const auto exit = std::ranges::find(body, ast::StatementKind::kReturn, &ast::Statement::kind);
  Statements({body.begin(), exit});
  if (block_ == 0 || function.return_type == ast::kVoidType) return;
  if (exit == body.end()) return Unreachable();
  if (lines_ != nullptr) Line((*exit)->span);
  variables_[statement.As<ast::Declare>().variable->id].id =
      Value((*exit)->As<ast::Return>().value);
}

void ModuleWriter::BeginFunction(const ast::Function& function, std::string_view name) {
  const Id id = functions_[function.id] = out_.NewId();
  out_.Name(id, name);
  out_.heads.Emit(spv::OpFunction, {Type(function.return_type), id, spv::FunctionControlMaskNone,
                                    definitions_.FunctionType(function)});
  for (const ast::Variable* parameter : function.parameters) {
    const Id value = variables_[parameter->id].id = out_.NewId();
    out_.heads.Emit(spv::OpFunctionParameter, {definitions_.ParameterType(*parameter), value});
    out_.Name(value, parameter->name);
  }
  block_ = out_.NewId();
  out_.heads.Emit(spv::OpLabel, {block_});
  locals_ = 0;
}

void ModuleWriter::EndFunction(const ast::Function& function) {
  if (locals_ > kMaxLocals) Refuse(function.span, "variables in one function", kMaxLocals);
  if (block_ != 0) {
    out_.code.Emit(function.return_type == ast::kVoidType ? spv::OpReturn : spv::OpUnreachable);
  }
  out_.EndFunction();
}

}  // namespace umber::writer::spirv
