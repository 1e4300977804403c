// SPDX-License-Identifier: Apache-2.0
//
// Declares a constant array or structure once, at module scope, if it is large, if it is indexed
// (each use would build it anew), or if the language cannot spell it where it stands. Values share
// their parts, so large parts get names too. That keeps the output in proportion to the source.
//
//   x = TABLE[i];     =>   const table = array(1, 2, 3);  x = table[i];
//
// Where a zero value has no short form, a large one comes from a function.
//
//   a = array<u32, 1000>();   =>   fn zero() { var z; for (...) { z[i] = 0; } return z; }
//                                  a = zero();

#include <algorithm>
#include <span>

#include "src/base/limits.h"
#include "src/writer/text/transforms/aggregate_uses.h"
#include "src/writer/text/transforms/transforms.h"
#include "src/writer/traits.h"

namespace umber::writer::text {
namespace {

class NamedConstants final : public AggregateUses {
 public:
  NamedConstants(transform::Context& shared, ConstantRules rules)
      : AggregateUses(shared), rules_(rules), names_(shared.arena) {}

  // Other transforms may take these initializers away until now.
  void Finish() override {
    for (ast::ModuleVariable* variable : context.lowered.variables) {
      if (variable->dropped || variable->initializer == nullptr) continue;
      const ast::Value* value = ast::ValueOf(variable->initializer);
      if (value != nullptr && IsLong(*value)) variable->initializer = NameOf(*value);
    }
  }

 private:
  using Expression = ast::Expression;

  const Expression* RewriteUse(const Expression& aggregate, Use use) override {
    const auto* constant = aggregate.If<ast::Constant>();
    if (constant == nullptr) return nullptr;
    const ast::Value& value = *constant->value;
    const bool zero = ast::IsZero(value);
    if (zero && IsLong(value)) return LongZero(value.type);

    const bool can_be_spelled = rules_.has_literals || zero || use == Use::kInitializer;
    if (can_be_spelled && use != Use::kObject && !IsLong(value)) return nullptr;
    const ast::Variable* written =
        constant->written != nullptr ? ast::VariableOf(constant->written) : nullptr;
    return written != nullptr ? NameOf(value, written->name) : NameOf(value);
  }

  bool IsLarge(const ast::Type& type) const {
    return type.IsAggregate() && type.size > rules_.largest_inline;
  }
  // Whether it would take much text.
  bool IsLong(const ast::Value& value) const {
    return IsLarge(*value.type) && !(rules_.has_zero && ast::IsZero(value));
  }

  const Expression* NameOf(const ast::Value& value, std::string_view hint = "constant") {
    // The zero values of a type are many objects.
    const void* key = ast::IsZero(value) ? static_cast<const void*>(value.type) : &value;
    if (const Expression* const* known = names_.Find(key)) return *known;
    const Expression* name = b.ModuleConstant(hint, WithNamedParts(value));
    return names_[key] = name;
  }

  const Expression* WithNamedParts(const ast::Value& value) {
    if (!IsLong(value) || !HasLargeParts(*value.type)) return b.Constant(&value);
    // A short source can ask for a huge zero array, but each part takes some bytes of output.
    constexpr size_t kFewestBytes = 8;
    const size_t count = CountParts(*value.type);
    if ((parts_listed_ += count) > limits::kOutputBytes / kFewestBytes) {
      context.arena.Abandon(Failure::kOutputSize);
    }
    const std::span parts = context.arena.NewArray<const Expression*>(count);
    for (uint32_t i = 0; i < count; ++i) {
      const ast::Value* part = ast::ElementOf(context.arena, &value, i);
      parts[i] = IsLong(*part) ? NameOf(*part) : b.Constant(part);
    }
    return b.Construct(value.type, ast::Expressions(parts));
  }

  bool HasLargeParts(const ast::Type& type) const {
    if (type.Is(ast::TypeKind::kArray)) return IsLarge(*type.element);
    return std::ranges::any_of(type.AsStruct().members, [&](const ast::StructMember& member) {
      return IsLarge(*member.type);
    });
  }

  const Expression* LongZero(const ast::Type* type) {
    if (!type->Has(ast::kHasArray)) return NameOf(*ast::ZeroValue(context.arena, type));
    return b.Call({"zero", type}, {}, [&](ast::Expressions) {
      const Expression* zero = b.Var("zero", type);
      const auto clear = [&](const Expression* part) {
        b.Store({part, IsLarge(*part->type) ? LongZero(part->type) : b.Zero(part->type)});
      };
      if (type->Is(ast::TypeKind::kArray)) {
        b.For(b.U32(0), b.U32(type->count), b.U32(1),
              [&](const Expression* i) { clear(b.Index({zero, i}, transform::kProvenSafe)); });
      } else {
        for (uint32_t i = 0; i < CountParts(*type); ++i) clear(b.Member(zero, i));
      }
      b.Return(b.Load(zero));
    });
  }

  ConstantRules rules_;
  Map<const void*, const Expression*> names_;  // By value, and a zero value by its type.
  size_t parts_listed_ = 0;
};

}  // namespace

void AddNamedConstantsWith(transform::Context& context, ConstantRules rules) {
  context.arena.New<NamedConstants>(context, rules);
}

}  // namespace umber::writer::text
