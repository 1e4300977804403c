// SPDX-License-Identifier: Apache-2.0
//
// Reports a derivative of what was read from a writable buffer or texture. In shader model 5 a
// helper invocation need not make such a read. FXC follows the value through every copy, branch and
// call, so no rewrite gets it past.
//
//   textureSample(t, s, uv + writable)   =>   error: FXC takes no derivative of ...
//
// This follows values as FXC does: by component, and into each call. Where that would cost too
// much it loses track, and leaves the refusal to FXC.

#include <algorithm>
#include <span>
#include <utility>

#include "src/builtin/builtin.h"
#include "src/transform/traits.h"
#include "src/transform/transform.h"
#include "src/writer/hlsl/transforms/transforms.h"

namespace umber::writer::hlsl {
namespace {

using ast::Expression;
using ast::Op;

// A bit for each of the first 64 scalars of a value, set if it comes from such a read. The elements
// of an array, and the columns of a matrix, share their bits.
using Marks = uint64_t;
constexpr uint32_t kMarkBits = 64;

constexpr Marks MarksUpTo(uint32_t width) {
  return width < kMarkBits ? (Marks{1} << width) - 1 : ~Marks{0};
}
constexpr Marks Raised(Marks marks, uint32_t by) { return by < kMarkBits ? marks << by : 0; }
constexpr Marks Dropped(Marks marks, uint32_t by) { return by < kMarkBits ? marks >> by : 0; }

bool IsWritableResource(const ast::Variable& variable) {
  return variable.space == ast::AddressSpace::kStorage
             ? ast::CanWrite(variable.access)
             : variable.type->Is(ast::TypeKind::kTexture) && ast::CanWrite(variable.type->access);
}

bool TakesDerivative(Op op) {
  return static_cast<size_t>(op) >= ast::kFirstBuiltinOp && builtin::Has(op, builtin::kDerivative);
}

class DerivativeOperands final : public transform::Transform {
 public:
  explicit DerivativeOperands(transform::Context& shared)
      : Transform(shared), overwritten_(shared.arena), arguments_(shared.arena) {}

  void Finish() override {
    marks_ = context.arena.NewArray<Marks>(context.lowered.variable_count);
    Follow(*context.lowered.entry_point().body, false);
  }

 private:
  struct Overwritten {
    uint32_t variable;
    Marks marks;
  };

  uint32_t WidthOf(const ast::Type& type) {
    if (type.HasLanes()) return type.rows;
    if (type.Is(ast::TypeKind::kArray)) return WidthOf(*type.element);
    if (!type.Is(ast::TypeKind::kStruct)) return 1;
    return OffsetOf(type, transform::CountParts(type));
  }
  uint32_t OffsetOf(const ast::Type& structure, uint32_t member) {
    uint32_t offset = 0;
    for (uint32_t i = 0; i < member && offset < kMarkBits; ++i, --steps_left_) {
      offset += WidthOf(*structure.AsStruct().members[i].type);
    }
    return offset;
  }

  Marks Everywhere(bool marked, const ast::Type& type) {
    return marked ? MarksUpTo(WidthOf(type)) : 0;
  }

  Marks MarksOf(const Expression& expression) {
    if (--steps_left_ < 0) return 0;
    ++depth_;
    const Marks marks = Derive(expression);
    --depth_;
    return marks;
  }

  Marks Derive(const Expression& expression) {
    const ast::Type& type = *expression.type;
    if (const ast::Variable* variable = ast::VariableOf(&expression)) {
      return IsWritableResource(*variable) ? ~Marks{0} : marks_[variable->id];
    }
    if (const auto* member = expression.If<ast::Member>()) return MarksOfMember(*member);
    if (expression.op == Op::kCall) return FollowCall(expression.As<ast::Call>());

    const bool joins = expression.op == Op::kConstruct &&
                       expression.As<ast::Call>().arguments.size() > 1 &&
                       (type.Is(ast::TypeKind::kVector) || type.Is(ast::TypeKind::kStruct));
    const bool keeps_positions = expression.op == Op::kLoad || expression.op == Op::kIndex ||
                                 expression.op == Op::kConvert || expression.op == Op::kConstruct ||
                                 transform::kOperators.Has(expression.op);
    Marks marks = 0;
    uint32_t offset = 0;
    ForEachChild(expression, [&](const Expression* operand) {
      const Marks own = MarksOf(*operand);
      const uint32_t width = WidthOf(*operand->type);
      if (joins) {
        marks |= Raised(own, std::exchange(offset, offset + width));
      } else {
        marks |= keeps_positions && width == WidthOf(type) ? own : Everywhere(own != 0, type);
      }
    });
    if (expression.op == Op::kIntrinsic) return FollowIntrinsic(expression.As<ast::Call>(), marks);
    if (marks != 0 && TakesDerivative(expression.op)) Refuse(expression);
    return marks;
  }

  Marks MarksOfMember(const ast::Member& member) {
    const Marks whole = MarksOf(*member.object);
    if (member.op == Op::kMember) {
      return Dropped(whole, OffsetOf(*member.object->type, member.index)) &
             Everywhere(true, *member.type);
    }
    Marks marks = 0;
    for (uint32_t i = 0; i < member.swizzle.count; ++i)
      marks |= (whole >> member.swizzle[i] & 1) << i;
    return marks;
  }

  // An atomic operation leaves its result in its last operand. The size of a resource is no read.
  Marks FollowIntrinsic(const ast::Call& call, Marks marks) {
    if (call.type != ast::kVoidType) return marks;
    if (marks != 0 && ast::CalleeOf(call).name.starts_with("$0.Interlocked")) {
      Store(call.arguments.back(), 1);
    }
    return 0;
  }

  Marks FollowCall(const ast::Call& call) {
    const ast::Function& callee = ast::CalleeOf(call);
    const size_t first = arguments_.size();
    for (const Expression* argument : call.arguments) arguments_.Push(MarksOf(*argument));
    for (size_t i = 0; i < call.arguments.size(); ++i) {
      marks_[callee.parameters[i]->id] = arguments_[first + i];
    }
    arguments_.Truncate(first);

    const Marks outer = std::exchange(returned_, 0);
    constexpr uint32_t kDeepestCall = 200;  // This bounds the recursion.
    if (depth_ < kDeepestCall) Follow(*callee.body, false);
    for (size_t i = 0; i < call.arguments.size(); ++i) {
      if (call.arguments[i]->IsPlace()) Store(call.arguments[i], marks_[callee.parameters[i]->id]);
    }
    return std::exchange(returned_, outer);
  }

  void Store(const Expression* place, Marks marks) {
    if (!transform::IsInvocationSpace(place->space)) return;
    Marks replaced = Everywhere(true, *place->type);
    for (const Expression* whole = nullptr; (whole = transform::ParentOf(place)) != nullptr;
         place = whole) {
      uint32_t offset = 0;
      if (place->op == Op::kIndex) replaced = 0;
      if (place->op == Op::kSwizzle) offset = place->As<ast::Member>().swizzle[0];
      if (place->op == Op::kMember) offset = OffsetOf(*whole->type, place->As<ast::Member>().index);
      marks = Raised(marks, offset);
      replaced = Raised(replaced, offset);
    }
    const uint32_t variable = ast::VariableOf(place)->id;
    Marks& all = marks_[variable];
    if ((all & replaced) != 0) overwritten_.Push({variable, all & replaced});
    all = (all & ~replaced) | marks;
  }

  // `controlled` says that such a read decides whether `statement` runs.
  void Follow(const ast::Statement& statement, bool controlled) {
    if (--steps_left_ < 0) return;
    ++depth_;
    if (const auto* branch = statement.If<ast::IfElse>()) {
      controlled |= MarksOf(*branch->condition) != 0;
      const ast::Value* known = ast::ValueOf(branch->condition);
      if (known == nullptr || known->lanes[0].AsBool()) FollowMaybe(branch->body, controlled);
      if (known == nullptr || !known->lanes[0].AsBool()) FollowMaybe(branch->otherwise, controlled);
    } else if (const auto* loop = statement.If<ast::Loop>()) {
      if (loop->initializer != nullptr) Follow(*loop->initializer, controlled);
      // The second pass sees what one iteration leaves to the next.
      for (int pass = 0; pass < 2; ++pass) {
        controlled |= loop->condition != nullptr && MarksOf(*loop->condition) != 0;
        FollowMaybe(loop->body, controlled);
        FollowMaybe(loop->continuing, controlled);
      }
    } else if (const auto* block = statement.If<ast::Block>()) {
      for (const ast::Statement* inner : block->statements) Follow(*inner, controlled);
    } else {
      FollowSimple(statement, controlled);
    }
    --depth_;
  }

  // What a statement clears stays marked after it, if it may not run.
  void FollowMaybe(const ast::Statement* statement, bool controlled) {
    if (statement == nullptr) return;
    const size_t first = overwritten_.size();
    Follow(*statement, controlled);
    while (overwritten_.size() > first) {
      const Overwritten old = overwritten_.Pop();
      marks_[old.variable] |= old.marks;
    }
  }

  void FollowSimple(const ast::Statement& statement, bool controlled) {
    if (const auto* declare = statement.If<ast::Declare>()) {
      const Expression* initializer = declare->variable->initializer;
      marks_[declare->variable->id] = initializer != nullptr ? MarksOf(*initializer) : 0;
    } else if (const auto* store = statement.If<ast::Assign>()) {
      MarksOf(*store->target);
      Store(store->target, MarksOf(*store->value) | Everywhere(controlled, *store->value->type));
    } else if (const auto* evaluate = statement.If<ast::Evaluate>()) {
      MarksOf(*evaluate->call);
    } else if (const auto* exit = statement.If<ast::Return>(); exit && exit->value != nullptr) {
      const Marks marks = MarksOf(*exit->value);
      returned_ |= marks;
    }
  }

  void Refuse(const Expression& derivative) {
    context.diagnostics.Error(derivative.span, "unsupported",
                              "FXC lets no operand of '{}' depend on a writable buffer or texture; "
                              "it needs DXC, or that resource to be read-only",
                              builtin::NameOf(derivative.op));
    steps_left_ = 0;
  }

  std::span<Marks> marks_;  // By variable.
  Vector<Overwritten> overwritten_;
  Vector<Marks> arguments_;
  Marks returned_ = 0;
  uint32_t depth_ = 0;
  int64_t steps_left_ = 1 << 20;
};

}  // namespace

void AddDerivativeOperands(transform::Context& context) {
  if ((context.lowered.source_entry_point->summary.effects & ast::kCollective) != 0 &&
      context.lowered.stage == Stage::kFragment &&
      std::ranges::any_of(context.reach.variables, [](const ast::ReachedVariable& reached) {
        return IsWritableResource(*reached.variable);
      })) {
    context.arena.New<DerivativeOperands>(context);
  }
}

}  // namespace umber::writer::hlsl
