// SPDX-License-Identifier: Apache-2.0
//
// Builds the source tree of a draft that has been joined.
#ifndef UMBER_SRC_READER_SPIRV_DRAFT_EMITTER_H_
#define UMBER_SRC_READER_SPIRV_DRAFT_EMITTER_H_

#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "src/ast/builder.h"
#include "src/base/arena.h"
#include "src/base/vector.h"
#include "src/reader/spirv/binary/module.h"
#include "src/reader/spirv/draft/draft.h"
#include "src/reader/spirv/draft/names.h"

namespace umber::reader::spirv {

class Emitter {
 public:
  Emitter(ast::Builder& builder, Module& module, Arena& arena)
      : builder_(builder),
        module_(module),
        arena_(arena),
        tree_arena_(builder.arena()),
        names_(builder, arena),
        statements_(arena, 64) {}

  void Emit(const Draft& draft);

 private:
  // Whether a literal in this place needs a suffix to take the right type.
  enum class Suffix : uint8_t { kNeeded, kImplied };

  // emit_declarations.cc
  void NameDeclarations(const Draft& draft);
  void EmitStruct(Form& form);
  void EmitGlobal(const Global& global);
  void EmitHelper(const Helper& helper);
  void EmitFunction(const Function& function);
  ast::Attribute NumberAttribute(ast::AttributeKind kind, uint32_t number);
  ast::Attributes IoAttributes(const ast::Io* io);

  // emit_expressions.cc
  // The node that will be written for `node`.
  static const Node& Resolve(const Node& node) {
    if (node.kind != Node::kLocal || !node.local->is_joined) return node;
    const Node& value = *node.local->definition->value;
    return value.kind != Node::kLocal ? value : ResolveCopies(node);
  }
  static const Node& ResolveCopies(const Node& node);
  const ast::Expression* Expression(const Node& written, Suffix suffix = Suffix::kNeeded);
  const ast::Expression* Literal(const ast::Value& value, Suffix suffix);
  const ast::Expression* Operand(const Node& node, bool is_typed = true) {
    return Expression(node, is_typed ? Suffix::kImplied : Suffix::kNeeded);
  }
  const ast::Expression* Name(const Local& local, Span span);
  const ast::Expression* Operation(const Node& node);
  const ast::Expression* Negation(const Node& condition);
  const ast::Expression* Binary(Op op, const Node& node);
  const ast::Expression* Call(const ast::Identifier* callee, const Node& node);
  const ast::Identifier* TypeName(Form& form);
  const ast::Identifier* Word(std::string_view text);
  const ast::Identifier* Templated(std::string_view name,
                                   std::initializer_list<const ast::Expression*> arguments);
  const ast::Expression* Number(uint32_t number);
  ast::Symbol SwizzleSymbol(ast::Swizzle swizzle);

  // emit_statements.cc
  const ast::Block* EmitBlock(const Step* first);
  void EmitSteps(const Step* first);
  const ast::Block* TakeBlock(size_t mark);
  const ast::Statement* EmitStep(const Step& step);
  const ast::Statement* EmitDeclaration(Local& local, const Node* value);
  const ast::Statement* EmitAssignment(const Step& step);
  const ast::Statement* EmitIf(const Compound& step);
  const ast::Statement* EmitSwitch(const Compound& step);
  const ast::Statement* EmitLoop(const Compound& loop, const Step* initializer);

  ast::Builder& builder_;
  Module& module_;
  Arena& arena_;
  Arena& tree_arena_;
  Names names_;
  Vector<const ast::Statement*> statements_;
  Span span_ = kNowhere;
  uint32_t depth_ = 0;
  ast::Symbol builtin_symbols_[ast::kOpCount] = {};
  ast::Symbol component_symbols_[4] = {};
};

}  // namespace umber::reader::spirv

#endif  // UMBER_SRC_READER_SPIRV_DRAFT_EMITTER_H_
