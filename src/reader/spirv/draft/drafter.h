// SPDX-License-Identifier: Apache-2.0
//
// Makes the nodes and steps of a draft.
#ifndef UMBER_SRC_READER_SPIRV_DRAFT_DRAFTER_H_
#define UMBER_SRC_READER_SPIRV_DRAFT_DRAFTER_H_

#include <algorithm>
#include <cstdint>
#include <initializer_list>

#include "src/base/arena.h"
#include "src/reader/spirv/binary/module.h"
#include "src/reader/spirv/draft/draft.h"

namespace umber::reader::spirv {

using Nodes = std::initializer_list<Node*>;

class Drafter {
 protected:
  // The values of literals go to `tree_arena`, since the source tree keeps them.
  Drafter(Module& module, Arena& arena, Arena& tree_arena)
      : module_(module), arena_(arena), tree_arena_(tree_arena) {}

  Node* Literal(const ast::Type* scalar, ast::Lane lane) {
    Node* node = arena_.New<Node>();
    node->is_known = true;
    node->literal = ast::Splat(tree_arena_, scalar, lane);
    return node;
  }
  Node* Integer(int64_t value) { return Literal(ast::kAbstractIntType, ast::Lane::Int(value)); }
  Node* Unsigned(uint32_t value) { return Literal(ast::kU32Type, ast::Lane::Int(value)); }
  Node* Boolean(bool value) { return Literal(ast::kBoolType, ast::Lane::Bool(value)); }

  Node* NewNode(Node::Kind kind, Op op, List<Node*> operands);
  Node* NewNode(Node::Kind kind, Op op, Nodes operands) {
    return NewNode(kind, op, List<Node*>(operands.begin(), operands.size()));
  }
  Node* Unary(Op op, Node* operand) { return NewNode(Node::kUnary, op, {operand}); }
  Node* Binary(Op op, Node* left, Node* right) { return NewNode(Node::kBinary, op, {left, right}); }
  Node* Index(Node* object, Node* index) {
    return NewNode(Node::kIndex, Op::kNone, {object, index});
  }
  Node* Member(Node* object, Field& field);
  Node* Member(Node* object, std::string_view predeclared_name);
  Node* Swizzle(Node* object, ast::Swizzle swizzle);
  Node* Builtin(Op op, Nodes operands, uint8_t effects = 0) {
    return WithEffects(NewNode(Node::kBuiltin, op, operands), effects);
  }
  Node* Construct(Form* form, List<Node*> operands);
  Node* Construct(Form* form, Nodes operands = {}) {
    return Construct(form, List<Node*>(operands.begin(), operands.size()));
  }
  Node* Not(Node* condition);
  static Node* WithEffects(Node* node, uint8_t effects) {
    node->effects |= effects;
    node->is_known &= effects == 0;
    return node;
  }
  // What `node` was computed from, if that can stand in its place. Else `node`.
  static Node* Origin(Node* node) {
    const bool is_stable = node->kind == Node::kLocal && node->local->is_stable;
    return is_stable ? node->local->definition->value : node;
  }

  Local* NewLocal(Local::Kind kind, Form* form, std::string_view name = {});
  Global* NewGlobal(Global::Kind kind, Form* form, std::string_view name);

  Step* Add(Step::Kind kind, Node* value = nullptr, Node* target = nullptr);
  // The caller fills it, and then appends it.
  Compound* NewCompound(Step::Kind kind, Node* value = nullptr);
  void Append(Step* step);
  void Append(const Body& steps);
  void AddIf(Compound* step);
  // Adds `x = select(b, a, c)` for `if c { x = a; } else { x = b; }`, or returns false.
  bool AddAsSelect(Compound& step);
  // Runs `fill` with `body` as the place of new steps.
  template <typename Fill>
  void Within(Body& body, Fill fill) {
    Body* const outer = std::exchange(body_, &body);
    fill();
    body_ = outer;
  }
  template <typename Fill>
  void AddIf(Node* condition, Fill fill) {
    Compound* step = NewCompound(Step::kIf, condition);
    Within(step->body, fill);
    AddIf(step);
  }

  void Assign(Node* place, Node* value);
  // Evaluates `value` here, and returns what stands for the result.
  Node* Let(Node* value, Form* form);
  // The same, for a value that WGSL must not know before run time.
  Node* Hide(Node* value, Form* form);
  // A new variable that starts with `value`.
  Node* Var(Node* value, Form* form, std::string_view name = {});

  Module& module_;
  Arena& arena_;
  Arena& tree_arena_;
  Function* function_ = nullptr;
  Body* body_ = nullptr;  // Null at module scope, where `Let` and `Hide` return their operand.
  // While this is not 0, steps may not be made in the order in which they will stand.
  uint32_t out_of_order_ = 0;
};

}  // namespace umber::reader::spirv

#endif  // UMBER_SRC_READER_SPIRV_DRAFT_DRAFTER_H_
