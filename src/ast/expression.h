// SPDX-License-Identifier: Apache-2.0
//
// Expressions, as parsed, as resolved and as lowered. Fields marked "resolved" are set by the
// resolver, which alone changes a node after it is made.
#ifndef UMBER_SRC_AST_EXPRESSION_H_
#define UMBER_SRC_AST_EXPRESSION_H_

#include <cstdint>
#include <string_view>

#include "src/ast/names/enumerants.h"
#include "src/ast/op.h"
#include "src/ast/types/type.h"
#include "src/ast/types/value.h"
#include "src/base/arena.h"
#include "src/base/span.h"

namespace umber::ast {

struct Declaration;
struct Io;

// Which struct a node is. `Expression::op` says what it does.
enum class ExpressionKind : uint8_t {
  kConstant,
  kIdentifier,
  kTemplated,  // Not in the lowered form.
  kUnary,
  kBinary,
  kIndex,
  kMember,
  kCall,
  kTexture,  // Lowered form only.
  kInput,    // Only inside the transform chain.
};

// When a value is known. The greatest of its operands' is the least that an expression can have.
enum class EvaluationStage : uint8_t { kConst, kOverride, kRuntime };

// What evaluating an expression, its operands included, may do.
enum Effect : uint8_t {
  kReads = 1 << 0,       // Reads memory that the shader can write.
  kWrites = 1 << 1,      // Writes memory that outlives it, or is an atomic, a barrier or a discard.
  kCollective = 1 << 2,  // Takes a derivative, or talks to other invocations: it must not move.
};

struct Expression {
  ExpressionKind kind;
  Op op = Op::kNone;
  EvaluationStage stage = EvaluationStage::kRuntime;  // Resolved.
  uint8_t effects = 0;                                // Resolved.
  // Resolved, and set just when the expression is a reference: a place, not a value.
  AddressSpace space = AddressSpace::kNone;
  Access access = Access::kNone;
  // Lowered: this operation needs no guard. Its index is in range, its divisor or shift count is
  // valid, or its signed sum, difference or product cannot overflow.
  uint16_t proven_safe : 1 = false;
  uint16_t parenthesized : 1 = false;
  uint16_t implicit : 1 = false;  // A `Unary` that the resolver put in, and nobody wrote.
  uint16_t height : 13 = 0;       // As built: the nodes on the longest path down from this one.
  static constexpr uint32_t kMostHeight = (1 << 13) - 1;
  Span span = {};
  // Resolved: the value's type, a reference's store type, or the type that a name denotes.
  const Type* type = nullptr;

  bool IsPlace() const { return space != AddressSpace::kNone; }
  bool Has(Effect effect) const { return (effects & effect) != 0; }

  template <typename T>
  const T& As() const {
    return static_cast<const T&>(*this);
  }
  template <typename T>
  const T* If() const {
    return kind == T::kKind ? &As<T>() : nullptr;
  }
};
static_assert(sizeof(Expression) <= 24);

using Expressions = List<const Expression*>;

// A literal. The resolver also puts one in place of every const-expression, with abstract values
// converted to the type that their context wants.
struct Constant : Expression {
  static constexpr ExpressionKind kKind = ExpressionKind::kConstant;
  const Value* value;
  const Expression* written = nullptr;  // What was folded. Null for a `Literal`, or if lowered.
};

// A `Constant` of the source tree that is not folded from anything.
struct Literal : Constant {
  const Value* written_value;  // Before any conversion.
  std::string_view spelling;   // Empty if no text gave it.
};

struct Identifier : Expression {
  static constexpr ExpressionKind kKind = ExpressionKind::kIdentifier;
  // The builder binds function-scope names, the resolver the rest. Null for a predeclared name.
  const Declaration* declaration;
  Symbol symbol = {};  // In broken code, `kNone` stands for any expression or name that is missing.
};

// name<arguments>
struct Templated : Identifier {
  static constexpr ExpressionKind kKind = ExpressionKind::kTemplated;
  Expressions arguments;
};

// An operator, `&`, `*`, or the load rule. The resolver makes every load explicit, and puts the
// `*` into `p.x` and `p[i]`, with the span of `p`.
struct Unary : Expression {
  static constexpr ExpressionKind kKind = ExpressionKind::kUnary;
  const Expression* operand;
};

struct Binary : Expression {
  static constexpr ExpressionKind kKind = ExpressionKind::kBinary;
  const Expression* left;
  const Expression* right;
};

// object[index], of a place or of a value.
struct Index : Expression {
  static constexpr ExpressionKind kKind = ExpressionKind::kIndex;
  const Expression* object;
  const Expression* index;
};

// One to four components of a vector.
struct Swizzle {
  uint8_t count = 0;
  uint8_t packed = 0;  // Two bits each, the first lowest.

  constexpr uint32_t operator[](uint32_t position) const { return (packed >> (2 * position)) & 3U; }
  constexpr void Add(uint32_t component) {
    packed = static_cast<uint8_t>(packed | component << (2 * count++));
  }
  // From letters of "xyzw".
  static constexpr Swizzle Of(std::string_view letters) {
    Swizzle swizzle;
    for (const char letter : letters)
      swizzle.Add(letter == 'w' ? 3 : static_cast<uint32_t>(letter - 'x'));
    return swizzle;
  }
};

// object.name, of a place or of a value. Parsed as `Op::kMember`; on a vector it resolves to
// `Op::kSwizzle`. A swizzle of a place is a place, even with several components.
struct Member : Expression {
  static constexpr ExpressionKind kKind = ExpressionKind::kMember;
  const Expression* object;
  Symbol symbol = {};
  uint16_t index = 0;    // Resolved, for `Op::kMember`.
  Swizzle swizzle = {};  // Resolved, for `Op::kSwizzle`.
};

// Parsed as `Op::kCall`; resolves to that, `kConstruct`, `kConvert` or a builtin function.
struct Call : Expression {
  static constexpr ExpressionKind kKind = ExpressionKind::kCall;
  const Identifier* callee;  // May be a `Templated`. Lowered: only for `kCall` and `kIntrinsic`.
  Expressions arguments;
};

// The arguments of a texture builtin by role, in the order in which they are written.
struct TextureOperands {
  const Expression* component = nullptr;
  const Expression* texture = nullptr;
  const Expression* sampler = nullptr;
  const Expression* coordinates = nullptr;
  const Expression* array_index = nullptr;
  const Expression* level = nullptr;
  const Expression* sample_index = nullptr;
  const Expression* bias = nullptr;
  const Expression* depth_reference = nullptr;
  const Expression* ddx = nullptr;
  const Expression* ddy = nullptr;
  const Expression* value = nullptr;
  const Expression* offset = nullptr;
};

// Calls `visit` with a reference to each operand that is present.
template <typename Operands, typename Visit>
void ForEachOperand(Operands& o, Visit visit) {
  for (auto* operand :
       {&o.component, &o.texture, &o.sampler, &o.coordinates, &o.array_index, &o.level,
        &o.sample_index, &o.bias, &o.depth_reference, &o.ddx, &o.ddy, &o.value, &o.offset}) {
    if (*operand != nullptr) visit(*operand);
  }
}

struct TextureCall : Expression {
  static constexpr ExpressionKind kKind = ExpressionKind::kTexture;
  TextureOperands operands;
};

// The value of a stage input.
struct Input : Expression {
  static constexpr ExpressionKind kKind = ExpressionKind::kInput;
  const Io* io;
};

// The value of a constant, or null.
inline const Value* ValueOf(const Expression* expression) {
  const auto* constant = expression->If<Constant>();
  return constant != nullptr ? constant->value : nullptr;
}

// A name, with or without a template list, or null.
inline const Identifier* AsName(const Expression& expression) {
  const bool is_name = expression.kind == ExpressionKind::kIdentifier ||
                       expression.kind == ExpressionKind::kTemplated;
  return is_name ? &expression.As<Identifier>() : nullptr;
}

// What the author wrote for an expression of the source tree: sees through implicit nodes and
// folded constants. A `Constant` that comes back is a `Literal`. Operands need this in their turn.
inline const Expression* AsWritten(const Expression* expression) {
  while (expression->implicit) expression = expression->As<Unary>().operand;
  const auto* constant = expression->If<Constant>();
  return constant != nullptr && constant->written != nullptr ? constant->written : expression;
}

// Calls `visit` with each operand, in evaluation order. A constant has none.
template <typename Visit>
void ForEachChild(const Expression& expression, Visit visit) {
  switch (expression.kind) {
    case ExpressionKind::kConstant:
    case ExpressionKind::kIdentifier:
    case ExpressionKind::kTemplated:
    case ExpressionKind::kInput: break;
    case ExpressionKind::kUnary: visit(expression.As<Unary>().operand); break;
    case ExpressionKind::kBinary:
      visit(expression.As<Binary>().left);
      visit(expression.As<Binary>().right);
      break;
    case ExpressionKind::kIndex:
      visit(expression.As<Index>().object);
      visit(expression.As<Index>().index);
      break;
    case ExpressionKind::kMember: visit(expression.As<Member>().object); break;
    case ExpressionKind::kCall:
      for (const Expression* argument : expression.As<Call>().arguments) visit(argument);
      break;
    case ExpressionKind::kTexture:
      ForEachOperand(expression.As<TextureCall>().operands, visit);
      break;
  }
}

}  // namespace umber::ast

#endif  // UMBER_SRC_AST_EXPRESSION_H_
