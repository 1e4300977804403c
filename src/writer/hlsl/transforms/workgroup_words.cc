// SPDX-License-Identifier: Apache-2.0
//
// Makes flat arrays of scalars of each composite in workgroup memory, for drivers that miscompile
// accesses to its parts. Atomics and f16 get arrays of their own, and all else becomes u32 words.
//
//   struct S { v: vec2f, n: atomic<i32> }      var<workgroup> s: array<u32, 8>;
//   var<workgroup> s: array<S, 4>;        =>   var<workgroup> s_1: array<atomic<i32>, 4>;
//   s[i].v.y                                   bitcast<f32>(s[i * 2 + 1])
//
// FXC always needs it. It merges stores to the parts of an element, though a store between them may
// be to the same element. It cannot merge stores to an array of scalars.

#include <array>
#include <span>
#include <utility>

#include "src/transform/traits.h"
#include "src/transform/transform.h"
#include "src/writer/hlsl/transforms/transforms.h"

namespace umber::writer::hlsl {
namespace {

using ast::Expression;
using ast::Op;
using ast::Type;
using ast::TypeKind;

class WorkgroupWords final : public transform::Transform {
 public:
  explicit WorkgroupWords(transform::Context& shared)
      : Transform(shared), arrays_(shared.arena), offsets_(shared.arena), made_(shared.arena) {
    Want({Op::kModuleVariable, Op::kLoad, Op::kStore, Op::kIntrinsic});
    WantAll(transform::kAtomicOps);
  }

  void RewriteVariable(ast::ModuleVariable& variable) override {
    const Type& type = *variable.type;
    if (variable.space != ast::AddressSpace::kWorkgroup || type.IsScalar() ||
        type.Is(TypeKind::kAtomic) || type.Is(TypeKind::kBuffer) || type.Has(ast::kHas64Bits)) {
      return;
    }
    if (IsArrayOfUnits(type) && !context.Needs(transform::Workaround::kWorkgroupWords)) return;
    ast::TypeTable& types = context.lowered.types;
    const Type* units[kUnitCount] = {ast::kU32Type, ast::kF16Type, types.Atomic(ast::kU32Type),
                                     types.Atomic(ast::kI32Type)};
    const Counts counts = CountsOf(type);
    Arrays arrays = {};
    for (size_t unit = 0; unit < kUnitCount; ++unit) {
      if (counts[unit] == 0) continue;
      arrays[unit] = b.NewModuleVariable(variable.space, variable.access,
                                         types.Array(units[unit], counts[unit]), &variable);
      made_.Push(arrays[unit]);
    }
    arrays_[&variable] = arrays;
    transform::Context::Drop(variable);
  }

  const Expression* RewriteExpression(const Expression& expression) override {
    if (const auto* load = expression.If<ast::Unary>()) {
      return IsFlattened(load->operand) ? Load(b.Once(load->operand)) : nullptr;
    }
    const ast::Expressions operands = expression.As<ast::Call>().arguments;
    if (operands.empty() || !IsFlattened(operands[0])) return nullptr;
    const std::span<const Expression*> changed = context.arena.Copy(operands);
    changed[0] = ElementOf(operands[0]);
    return b.Rebuild(expression, ast::Expressions(changed));
  }

  bool RewriteStatement(const ast::Statement& statement) override {
    const auto& store = statement.As<ast::Assign>();
    if (!IsFlattened(store.target)) return false;
    const Expression* place = b.Once(store.target);
    // Only a variable can be indexed at run time.
    const bool indexed = place->type->Has(ast::kHasArray);
    Store({place, indexed ? b.Var("copy", place->type, store.value) : b.Once(store.value)});
    return true;
  }

  // They join the module only now, so that they are zeroed once, by the variable's old name.
  void Finish() override { context.lowered.variables.Append(made_.list()); }

 private:
  enum Unit : uint8_t { kWord, kHalf, kAtomicU32, kAtomicI32, kUnitCount };
  using Counts = std::array<uint32_t, kUnitCount>;
  using Arrays = std::array<ast::ModuleVariable*, kUnitCount>;

  static bool IsArrayOfUnits(const Type& type) {
    return type.Is(TypeKind::kArray) &&
           (type.element->IsScalar() || type.element->Is(TypeKind::kAtomic) ||
            IsArrayOfUnits(*type.element));
  }

  static Unit UnitOf(const Type& type) {
    if (type.Is(TypeKind::kAtomic)) return type.element->IsSigned() ? kAtomicI32 : kAtomicU32;
    return type.Has(ast::kHasF16) ? kHalf : kWord;
  }

  Counts CountsOf(const Type& type) {
    if (type.Is(TypeKind::kStruct)) return OffsetsOf(type.AsStruct()).back();
    Counts counts = {};
    if (type.Is(TypeKind::kArray)) {
      counts = CountsOf(*type.element);
      for (uint32_t& count : counts) count *= type.count;
    } else {
      counts[UnitOf(type)] = type.HasLanes() ? type.lanes() : 1;
    }
    return counts;
  }

  // Of each member, and then of the end.
  List<Counts> OffsetsOf(const ast::Struct& type) {
    if (const List<Counts>* known = offsets_.Find(&type)) return *known;
    const std::span<Counts> offsets = context.arena.NewArray<Counts>(type.members.size() + 1);
    for (size_t i = 0; i < type.members.size(); ++i) {
      offsets[i + 1] = CountsOf(*type.members[i].type);
      for (size_t unit = 0; unit < kUnitCount; ++unit) offsets[i + 1][unit] += offsets[i][unit];
    }
    return offsets_[&type] = offsets;
  }

  bool IsFlattened(const Expression* place) const {
    return place->space == ast::AddressSpace::kWorkgroup &&
           arrays_.Find(&transform::RootOf(place)) != nullptr;
  }

  // The element that stands for a scalar or an atomic.
  const Expression* ElementOf(const Expression* place) {
    const Unit unit = UnitOf(*place->type);
    const Expression* sum = nullptr;
    const auto add = [&](const Expression* term) {
      sum = sum != nullptr ? b.Binary(Op::kAdd, {term, sum}) : term;
    };
    uint64_t constant = 0;
    for (const Expression* whole = nullptr; (whole = transform::ParentOf(place)) != nullptr;
         place = whole) {
      context.steps.Spend(1);
      if (const auto* member = place->If<ast::Member>()) {
        constant += member->op == Op::kSwizzle
                        ? member->swizzle[0]
                        : OffsetsOf(whole->type->AsStruct())[member->index][unit];
        continue;
      }
      const Expression* index = b.Convert(TypeKind::kU32, place->As<ast::Index>().index);
      const uint32_t stride = CountsOf(*place->type)[unit];
      if (const ast::Value* known = ast::ValueOf(index)) {
        constant += known->lanes[0].bits * stride;
      } else {
        add(stride == 1 ? index : b.Binary(Op::kMultiply, {index, b.U32(stride)}));
      }
    }
    if (sum == nullptr) sum = b.U32(std::exchange(constant, 0));
    if (constant != 0) sum = b.Binary(Op::kAdd, {sum, b.U32(constant)});
    return b.Index({b.Name((*arrays_.Find(ast::VariableOf(place)))[unit]), sum},
                   transform::kProvenSafe);
  }

  const Expression* Load(const Expression* place) {
    const Type* type = place->type;
    if (type->IsScalar()) {
      const Expression* unit = b.Load(ElementOf(place));
      return type->IsBool() ? b.Convert(TypeKind::kBool, unit) : b.Bitcast(type, unit);
    }
    if (type->Is(TypeKind::kArray)) {
      const Expression* copy = b.Var("copy", type);
      ForEachIndex(*type, [&](const Expression* i) { b.Store({At(copy, i), Load(At(place, i))}); });
      return b.Load(copy);
    }
    const std::span parts = context.arena.NewArray<const Expression*>(transform::CountParts(*type));
    for (uint32_t i = 0; i < parts.size(); ++i) parts[i] = Load(b.Part(place, i));
    return b.Construct(type, ast::Expressions(parts));
  }

  // The source is a value, or a place in a copy of it.
  void Store(transform::Pair place_and_source) {
    const Expression* place = place_and_source.first;
    const Expression* source = place_and_source.second;
    const Type& type = *place->type;
    if (type.Is(TypeKind::kArray)) {
      ForEachIndex(type, [&](const Expression* i) { Store({At(place, i), At(source, i)}); });
    } else if (!type.IsScalar()) {
      for (uint32_t i = 0; i < transform::CountParts(type); ++i) {
        Store({b.Part(place, i), b.Part(source, i)});
      }
    } else {
      const Expression* element = ElementOf(place);
      const Expression* value = source->IsPlace() ? b.Load(source) : source;
      b.Store({element,
               type.IsBool() ? b.Convert(TypeKind::kU32, value) : b.Bitcast(element->type, value)});
    }
  }

  const Expression* At(const Expression* array, const Expression* index) {
    return b.Index({array, index}, transform::kProvenSafe);
  }
  void ForEachIndex(const Type& array, absl::FunctionRef<void(const Expression*)> body) {
    b.For(b.U32(0), b.U32(array.count), b.U32(1), body);
  }

  Map<const void*, Arrays> arrays_;         // By the variable that they replace.
  Map<const void*, List<Counts>> offsets_;  // By structure.
  Vector<ast::ModuleVariable*> made_;
};

}  // namespace

void AddWorkgroupWords(transform::Context& context) {
  const bool needed = context.options.target == Target::kHlslFxc ||
                      context.Needs(transform::Workaround::kWorkgroupWords);
  if (needed && context.lowered.workgroup_memory_size != 0) {
    context.arena.New<WorkgroupWords>(context);
  }
}

}  // namespace umber::writer::hlsl
