// SPDX-License-Identifier: Apache-2.0
//
// The only way to make a lowered node. It derives types, effects and behaviors from the operands,
// so its output needs no resolver, and it passes each node through the chain.
//
// Statements are appended to the block under construction, so a transform that is rewriting an
// expression can emit some ahead of the statement that will hold it. C++ leaves argument order
// open: anything that may emit (`Once`, `Let`, `Var`, and in truth any node that a later transform
// wants) must not be one of two such arguments of a call. Braced lists are evaluated in order.
#ifndef UMBER_SRC_TRANSFORM_BUILDER_H_
#define UMBER_SRC_TRANSFORM_BUILDER_H_

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <new>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "src/ast/declaration.h"
#include "src/ast/expression.h"
#include "src/ast/statement.h"
#include "src/base/arena.h"
#include "src/base/inlining.h"
#include "src/base/map.h"
#include "src/base/step_limit.h"
#include "src/base/vector.h"
#include "src/transform/capabilities.h"
#include "src/transform/chain.h"
#include "src/transform/lowered.h"
#include "src/transform/type_search.h"

namespace umber::transform {

using ast::AddressSpace;
using ast::Expression;
using ast::Op;
using ast::Type;
using ast::TypeKind;

// A braced list of expressions, or a `List` of them. The builder copies it.
struct Operands : ast::Expressions {
  Operands(std::initializer_list<const Expression*> items)  // NOLINT(google-explicit-constructor)
      : ast::Expressions(items.begin(), items.size()) {}
  Operands(ast::Expressions items)  // NOLINT(google-explicit-constructor)
      : ast::Expressions(items) {}
};

// Marks an operation that needs no guard: see `Expression::proven_safe`.
inline constexpr bool kProvenSafe = true;

// Two operands, evaluated in order.
struct Pair {
  const Expression* first;
  const Expression* second;
};

// A generated function. One is made for each distinct description and list of argument types.
struct Helper {
  std::string_view name;
  const Type* result;
  const void* detail = nullptr;  // Whatever else its body depends on, such as a variable.
  uint8_t effects = 0;
};

class Builder {
 public:
  using Emitter = absl::FunctionRef<void()>;

  Builder(Lowered& lowered, const Capabilities& capabilities, Chain& chain, StepLimit& steps,
          Arena& arena);

  // The place in the source that new nodes are blamed on.
  Span span() const { return span_; }
  void set_span(Span span) { span_ = span; }

  // Constants.
  const Expression* Constant(const ast::Value* value);
  const Expression* U32(uint64_t value);
  const Expression* Bool(bool value) { return Number(ast::kBoolType, value ? 1 : 0); }
  // A scalar or vector of `value`, which the type can hold but for rounding.
  const Expression* Number(const Type* type, double value);
  const Expression* Zero(const Type* type);

  // A u32, which is a constant unless it is specialized.
  const Expression* WorkgroupSize(uint32_t axis) {
    const Expression* specialized = lowered_.specialized_size[axis];
    return specialized != nullptr ? specialized : U32(lowered_.workgroup_size[axis]);
  }

  // Places, and parts of values.
  const Expression* Name(const ast::Variable* variable);
  const Expression* Index(Pair object_and_index, bool proven_safe = false);
  const Expression* Member(const Expression* object, uint32_t index);
  const Expression* Swizzle(const Expression* vector, ast::Swizzle swizzle);
  const Expression* Swizzle(const Expression* vector, std::string_view letters) {
    return Swizzle(vector, ast::Swizzle::Of(letters));
  }
  // The name or binding array element `resource`, once a transform has changed its variable's type.
  const Expression* Retyped(const Expression* resource);
  // A member, element, column or component. A scalar is its own only component.
  const Expression* Part(const Expression* object, uint32_t index);
  // `Op::kView` (variable, offset, size) or `Op::kAtOffset` (variable, offset).
  const Expression* Reinterpret(Op op, const Type* type, Operands operands);
  const Expression* Load(const Expression* place);

  // Operations.
  const Expression* Unary(Op op, const Expression* operand);
  const Expression* Binary(Op op, Pair operands, bool proven_safe = false);
  // `value op number`, with the number made as wide as the value.
  const Expression* With(const Expression* value, Op op, double number);
  // `count - 1`, as the limit of a clamp. A transform that wants `Op::kLastIndex`, a `Unary` of the
  // count, may compute it another way.
  const Expression* LastIndex(const Expression* count);
  const Expression* Construct(const Type* type, Operands arguments);
  // `value`, or a vector of it as wide as `shape`.
  const Expression* Widen(const Expression* value, const Type* shape);
  // These two return `value` itself if it has the type already.
  const Expression* Convert(TypeKind scalar, const Expression* value);
  const Expression* Bitcast(const Type* type, const Expression* value);
  // A builtin function. If no type is given, it is that of the first argument.
  const Expression* Builtin(Op op, const Type* type, Operands arguments);
  const Expression* Builtin(Op op, Operands arguments) {
    return Builtin(op, arguments[0]->type, arguments);
  }
  const Expression* Texture(Op op, const Type* type, const ast::TextureOperands& operands);
  const Expression* Intrinsic(std::string_view spelling, const Type* type, Operands arguments,
                              uint8_t effects = 0);
  const Expression* Call(const ast::Function* function, Operands arguments);
  // `define` gets the parameters, and emits the body. A place is passed by reference.
  const Expression* Call(const Helper& helper, Operands arguments,
                         absl::FunctionRef<void(ast::Expressions)> define);
  const Expression* Input(const ast::Io* io, const Type* type);
  const Expression* Input(ast::BuiltinValue builtin, const Type* type);
  // What replaces a call with no result, once statements have done its work.
  const Expression* Nothing();

  // The call `original`, with other operands.
  const Expression* Rebuild(const Expression& original, Operands operands);
  // Passes an offered node on to the later transforms, so that it can be part of its replacement.
  const Expression* Keep(const Expression& expression);
  // `place` with each index, offset and size replaced. It does not pass through the chain again.
  const Expression* MapIndices(const Expression* place,
                               absl::FunctionRef<const Expression*(const Expression*)> map);

  // Evaluates a value, or the indices of a place or handle, now. The result can be used any number
  // of times.
  const Expression* Once(const Expression* expression);
  // For a value that WGSL leaves to run time, but that lowering may have made a constant. As an
  // operand, a constant could make a target's compiler refuse a division by zero or an overflow.
  const Expression* AtRunTime(std::string_view hint, const Expression* value) {
    return ValueOf(value) != nullptr ? Let(hint, value) : value;
  }

  // Statements. A call with `kWrites` must go straight to `Let`, `Once` or `Evaluate`.
  const Expression* Let(std::string_view hint, const Expression* value);
  const Expression* Var(std::string_view hint, const Type* type,
                        const Expression* initializer = nullptr);
  const Expression* Declare(const ast::Variable* variable);
  // Declares a variable that was offered, with another initializer or none. Its names stay valid.
  const Expression* Redeclare(const ast::Variable& variable, const Expression* initializer);
  void Store(Pair place_and_value);
  void Evaluate(const Expression* expression);  // Drops it unless it writes.
  void If(const Expression* condition, const ast::Block* body,
          const ast::Statement* otherwise = nullptr);
  void If(const Expression* condition, Emitter body) { If(condition, Block(body)); }
  void Switch(const Expression* selector, List<ast::Clause> clauses);  // `clauses` is in the arena.
  void Loop(const ast::Loop& parts);                                   // Copies `parts`.
  void Breakable(const ast::Block* body);  // A `switch` with only a default, for `break` to leave.
  // for (var i = first; i < limit; i += step) body(i), in u32, which must not overflow.
  void For(const Expression* first, const Expression* limit, const Expression* step,
           absl::FunctionRef<void(const Expression*)> body);
  void Break() { Jump(ast::StatementKind::kBreak, Op::kBreak, ast::kBreaks); }
  void Continue() { Jump(ast::StatementKind::kContinue, Op::kContinue, ast::kContinues); }
  void Discard() { Jump(ast::StatementKind::kDiscard, Op::kDiscard, ast::kNext); }
  void Return(const Expression* value = nullptr);
  void SetOutput(const ast::Io* io, const Expression* value);

  // Emits statements that have been through the chain already, such as those of a block.
  void Splice(ast::Statements statements) { statements_.Append(statements); }
  void Splice(const ast::Statement* statement) { statements_.Push(statement); }

  // A block of what is emitted from `mark` on, less what cannot be reached.
  size_t BeginBlock() const { return statements_.size(); }
  const ast::Block* EndBlock(size_t mark);
  const ast::Block* Block(Emitter body);

  // Declarations. A null `source` makes a generated one, which `hint` names.
  ast::Variable* NewVariable(ast::DeclarationKind kind, const Type* type,
                             const ast::Declaration* source, std::string_view hint = {});
  // To be filled in further, and then added.
  ast::ModuleVariable* NewModuleVariable(AddressSpace space, ast::Access access, const Type* type,
                                         const ast::Declaration* source,
                                         std::string_view hint = {});
  // Chooses its representation, and offers it to the chain. The name has the type that was given.
  const Expression* Add(ast::ModuleVariable* variable);
  const Expression* Private(std::string_view hint, const Expression* initializer);
  const Expression* ModuleConstant(std::string_view hint, const Expression* initializer);
  // The caller gives it a body, and puts it in `Lowered::functions`.
  ast::Function* NewFunction(const Type* result, const ast::Declaration* source,
                             std::string_view hint = {});

 private:
  struct HelperKey {
    Helper helper = {};
    ast::Expressions arguments;
  };
  friend bool operator==(const HelperKey& a, const HelperKey& b);
  friend uint64_t Hash(const HelperKey& key);

  // These make a node in place, whose operands the caller must set. A list of them can lie in
  // `extra_bytes` after it.
  template <typename Node>
  UMBER_INLINE Node* NewStatement(uint8_t behaviors = ast::kNext, size_t extra_bytes = 0) {
    auto* node = new (arena_.Allocate(sizeof(Node) + extra_bytes)) Node;
    node->kind = Node::kKind;
    node->behaviors = behaviors;
    node->span = span_;
    return node;
  }
  template <typename Node>
  Node* NewNode(Op op, const Type* type, uint8_t effects, size_t extra_bytes = 0);
  template <typename Node>
  Node* NewStep(Op op, const Type* type, const Expression* object);
  ast::Call* NewCall(Op op, const Type* type, Operands arguments, uint8_t effects);
  const Expression* FoldSwizzle(const Expression* vector, ast::Swizzle swizzle);
  const Expression* IndexOfVector(const Expression* vector, const Expression* index,
                                  bool proven_safe);
  const Expression* NewConversion(TypeKind scalar, const Expression* value);
  const Expression* LoadView(const ast::Member& view);
  void StoreView(const ast::Member& view, const Expression* value);
  const ast::Identifier* Callee(const ast::Function* function);
  void Identify(ast::Declaration& declaration, const ast::Declaration* source,
                std::string_view hint) const;
  void Jump(ast::StatementKind kind, Op op, ast::Behavior behavior);
  void Emit(Op op, const ast::Statement* statement, bool uses_aggregate = false) {
    if (!chain_.Offer(op, statement, uses_aggregate)) statements_.Push(statement);
  }

  Lowered& lowered_;
  const Capabilities& capabilities_;
  Chain& chain_;
  StepLimit& steps_;
  Arena& arena_;
  Span span_;
  Vector<const ast::Statement*> statements_;
  Map<HelperKey, const ast::Function*> helpers_;
  TypeSearch three_row_matrices_;
};

}  // namespace umber::transform

#endif  // UMBER_SRC_TRANSFORM_BUILDER_H_
