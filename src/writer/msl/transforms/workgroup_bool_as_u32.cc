// SPDX-License-Identifier: Apache-2.0
//
// Keeps each bool of workgroup memory as a u32. WGSL gives the two the same size.
//
//   var<workgroup> done: array<bool, 4>;   =>   var<workgroup> done: array<u32, 4>;
//   done[i] = !done[j];                         done[i] = u32(!bool(done[j]));
//
// An array or structure that is loaded or stored whole is converted by a function.

#include <span>

#include "src/transform/traits.h"
#include "src/transform/transform.h"
#include "src/transform/type_search.h"
#include "src/writer/msl/transforms/transforms.h"

namespace umber::writer::msl {
namespace {

using ast::Expression;
using ast::Op;
using ast::Type;
using ast::TypeKind;

class WorkgroupBoolAsU32 final : public transform::Transform {
 public:
  explicit WorkgroupBoolAsU32(transform::Context& shared)
      : Transform(shared),
        bools_(shared.arena, [](const Type& leaf) { return leaf.IsBool(); }),
        structs_(shared.arena) {
    Want({Op::kModuleVariable});
  }

  void RewriteVariable(ast::ModuleVariable& variable) override {
    if (variable.space != ast::AddressSpace::kWorkgroup || !bools_.FindsIn(*variable.type)) return;
    variable.type = WithoutBools(variable.type);
    WantInSharedMemory({Op::kLoad, Op::kStore});
    WantAll(transform::kAtomicOps);
  }

  const Expression* RewriteExpression(const Expression& expression) override {
    if (const auto* load = expression.If<ast::Unary>()) {
      if (!HasOldType(load->operand)) return nullptr;
      return Converted(b.Load(Retyped(load->operand)), load->type);
    }
    const auto& atomic = expression.As<ast::Call>();
    if (!HasOldType(atomic.arguments[0])) return nullptr;
    const std::span<const Expression*> arguments = context.arena.Copy(atomic.arguments);
    arguments[0] = Retyped(arguments[0]);
    return b.Rebuild(atomic, ast::Expressions(arguments));
  }

  bool RewriteStatement(const ast::Statement& statement) override {
    const auto& store = statement.As<ast::Assign>();
    if (!HasOldType(store.target)) return false;
    const Expression* place = Retyped(store.target);
    b.Store({place, Converted(store.value, place->type)});
    return true;
  }

 private:
  const Type* WithoutBools(const Type* type) {
    if (!bools_.FindsIn(*type)) return type;
    if (type->HasLanes()) return ast::WithScalar(type, TypeKind::kU32);
    if (type->Is(TypeKind::kArray))
      return context.lowered.types.Array(WithoutBools(type->element), type->count);
    if (const Type* const* known = structs_.Find(type)) return *known;
    const std::span<ast::StructMember> members = context.arena.Copy(type->AsStruct().members);
    for (ast::StructMember& member : members) member.type = WithoutBools(member.type);
    return structs_[type] = context.lowered.types.NewStruct(type->AsStruct().name, members);
  }

  // The author's names of a variable keep the type that it had in WGSL.
  bool HasOldType(const Expression* place) {
    if (place->space != ast::AddressSpace::kWorkgroup) return false;
    while (const Expression* parent = transform::ParentOf(place)) {
      context.steps.Spend(1);
      place = parent;
    }
    return place->type != VariableOf(place)->type;
  }

  const Expression* Retyped(const Expression* place) {
    const Expression* parent = transform::ParentOf(place);
    if (parent == nullptr) return b.Name(VariableOf(place));
    parent = Retyped(parent);
    if (const auto* element = place->If<ast::Index>())
      return b.Index({parent, element->index}, transform::kProvenSafe);
    const auto& member = place->As<ast::Member>();
    return b.Part(parent, member.op == Op::kSwizzle ? member.swizzle[0] : member.index);
  }

  // From bools to words, or back.
  const Expression* Converted(const Expression* value, const Type* type) {
    if (value->type == type) return value;
    if (type->HasLanes()) return b.Convert(type->scalar, value);
    return b.Call({"convert_bools", type}, {value}, [&](ast::Expressions p) {
      const Expression* result = b.Var("result", type);
      const auto convert = [&](transform::Pair place_and_part) {
        const auto [place, part] = place_and_part;
        b.Store({place, Converted(part, place->type)});
      };
      if (type->Is(TypeKind::kArray)) {
        b.For(b.U32(0), b.U32(type->count), b.U32(1), [&](const Expression* i) {
          convert({b.Index({result, i}, transform::kProvenSafe),
                   b.Index({p[0], i}, transform::kProvenSafe)});
        });
      } else {
        for (uint32_t i = 0; i < transform::CountParts(*type); ++i)
          convert({b.Member(result, i), b.Member(p[0], i)});
      }
      b.Return(b.Load(result));
    });
  }

  transform::TypeSearch bools_;
  Map<const void*, const Type*> structs_;  // By the structure that has bools.
};

}  // namespace

void AddWorkgroupBoolAsU32(transform::Context& context) {
  if (context.Needs(transform::Workaround::kWorkgroupBoolAsU32)) {
    context.arena.New<WorkgroupBoolAsU32>(context);
  }
}

}  // namespace umber::writer::msl
