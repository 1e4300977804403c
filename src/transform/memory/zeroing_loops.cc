// SPDX-License-Identifier: Apache-2.0
//
// Zeroes large function and private arrays in a loop. Drivers expand one initializer into a store
// for each scalar, and can then take minutes to compile them.
//
//   var t: array<vec4f, 500> = array<vec4f, 500>();   =>
//     var t: array<vec4f, 500>;
//     for (var i = 0u; i < 500; i += 1) { t[i] = vec4f(); }

#include "src/transform/order.h"
#include "src/transform/transform.h"

namespace umber::transform {
namespace {

bool IsLarge(const ast::Type* type) {
  constexpr uint64_t kLargeBytes = 512;
  return type->size > kLargeBytes && type->Has(ast::kHasArray);
}

bool IsLargeAndZero(const ast::Variable& variable) {
  if (!IsLarge(variable.type) || variable.kind != ast::DeclarationKind::kVar) return false;
  const ast::Value* value =
      variable.initializer != nullptr ? ValueOf(variable.initializer) : nullptr;
  return value != nullptr && ast::IsZero(*value);
}

class ZeroingLoops final : public Transform {
 public:
  explicit ZeroingLoops(Context& shared) : Transform(shared) { Want({Op::kAggregateUse}); }

  bool RewriteStatement(const ast::Statement& statement) override {
    const auto* declare = statement.If<ast::Declare>();
    if (declare == nullptr || !IsLargeAndZero(*declare->variable)) return false;
    ZeroVariable(b.Redeclare(*declare->variable, nullptr));
    return true;
  }

  void Enter() override {
    for (ast::ModuleVariable* variable : context.lowered.variables) {
      if (!IsLargeAndZero(*variable)) continue;
      variable->initializer = nullptr;
      ZeroVariable(b.Name(variable));
    }
  }

 private:
  // Structs of structs can have exponentially many parts, so only this many are taken apart.
  static constexpr size_t kParts = 32;

  void ZeroVariable(const Expression* place) {
    parts_left_ = kParts;
    Zero(place);
  }

  void Zero(const Expression* place) {
    const ast::Type* type = place->type;
    const bool is_struct = type->Is(ast::TypeKind::kStruct);
    const size_t parts = is_struct ? type->AsStruct().members.size() : 1;
    if (!IsLarge(type) || parts > parts_left_) return b.Store({place, b.Zero(type)});
    parts_left_ -= parts;
    if (is_struct) {
      for (uint32_t i = 0; i < parts; ++i) Zero(b.Member(place, i));
    } else {
      b.For(b.U32(0), b.U32(type->count), b.U32(1),
            [&](const Expression* i) { Zero(b.Index({place, i}, kProvenSafe)); });
    }
  }

  size_t parts_left_ = 0;
};

}  // namespace

void AddZeroingLoops(Context& context) { context.arena.New<ZeroingLoops>(context); }

}  // namespace umber::transform
