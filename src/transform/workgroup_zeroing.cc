// SPDX-License-Identifier: Apache-2.0
//
// Zeroes workgroup memory, with the work shared among the invocations. One assignment of a whole
// array would stall FXC and drivers for seconds.
//
//   var<workgroup> t: array<array<f32, 8>, 32>;   =>
//     for (var i = local_invocation_index; i < 256; i += 64) { t[i / 8][i % 8] = 0; }
//     workgroupBarrier();

#include "src/transform/order.h"

namespace umber::transform {
namespace {

class WorkgroupZeroing final : public Transform {
 public:
  explicit WorkgroupZeroing(Context& shared) : Transform(shared), leaves_(shared.arena) {}

  void Enter() override {
    for (const ast::ModuleVariable* variable : context.lowered.variables) {
      if (variable->space == AddressSpace::kWorkgroup)
        Collect(context.arena.New<Path>(nullptr, variable, variable->type, 0U, 1U));
    }
    if (leaves_.empty()) return;

    const Expression* invocation =
        b.Once(b.Input(ast::BuiltinValue::kLocalInvocationIndex, ast::kU32Type));
    for (size_t first = 0, end = 0; first < leaves_.size(); first = end) {
      while (end < leaves_.size() && leaves_[end]->count == leaves_[first]->count) ++end;
      ZeroTogether(leaves_.list().subspan(first, end - first), invocation);
    }
    b.Evaluate(b.Builtin(Op::kWorkgroupBarrier, ast::kVoidType, {}));
  }

 private:
  // A part of a variable, standing for all `count` of its like in the arrays around it.
  struct Path {
    const Path* parent;
    const ast::Variable* variable;
    const Type* type;
    uint32_t member;
    uint32_t count;
  };

  void Collect(const Path* path) {
    const Type* type = path->type;
    if (type->Is(TypeKind::kArray)) {
      Collect(context.arena.New<Path>(path, nullptr, type->element, 0U, path->count * type->count));
    } else if (type->Is(TypeKind::kStruct) &&
               (type->Has(ast::kHasArray) || type->Has(ast::kHasAtomic))) {
      const List<ast::StructMember> members = type->AsStruct().members;
      for (uint32_t i = 0; i < members.size(); ++i)
        Collect(context.arena.New<Path>(path, nullptr, members[i].type, i, path->count));
    } else {
      leaves_.Push(path);
    }
  }

  // The one numbered `index` of the places that `path` stands for.
  const Expression* PlaceOf(const Path& path, const Expression* index) {
    if (path.parent == nullptr) return b.Name(path.variable);
    const Type* outer = path.parent->type;
    if (outer->Is(TypeKind::kStruct)) return b.Member(PlaceOf(*path.parent, index), path.member);
    if (path.parent->count == 1) return b.Index({PlaceOf(*path.parent, b.U32(0)), index}, true);
    const Expression* length = b.U32(outer->count);
    return b.Index({PlaceOf(*path.parent, b.Binary(Op::kDivide, {index, length}, true)),
                    b.Binary(Op::kRemainder, {index, length}, true)},
                   true);
  }

  void ZeroTogether(List<const Path*> leaves, const Expression* invocation) {
    const auto zero = [&](const Expression* index) {
      for (const Path* leaf : leaves) {
        const Expression* place = PlaceOf(*leaf, index);
        if (leaf->type->Is(TypeKind::kAtomic)) {
          b.Evaluate(
              b.Builtin(Op::kAtomicStore, ast::kVoidType, {place, b.Zero(leaf->type->element)}));
        } else {
          b.Store({place, b.Zero(leaf->type)});
        }
      }
    };
    const std::array<uint32_t, 3>& size = context.lowered.workgroup_size;
    const uint32_t invocations = size[0] * size[1] * size[2];
    const uint32_t count = leaves[0]->count;
    if (count > invocations) return b.For(invocation, b.U32(count), invocations, zero);
    if (count == invocations) return zero(invocation);
    b.If(b.Binary(Op::kLess, {invocation, b.U32(count)}), [&] { zero(invocation); });
  }

  Vector<const Path*> leaves_;
};

}  // namespace

void AddWorkgroupZeroing(Context& context) {
  if (context.lowered.workgroup_memory_size != 0 && !context.options.disable_workgroup_init &&
      !context.capabilities.zeroes_workgroup_memory) {
    context.arena.New<WorkgroupZeroing>(context);
  }
}

}  // namespace umber::transform
