// SPDX-License-Identifier: Apache-2.0
//
// Zeroes workgroup memory, with the work shared among the invocations. One assignment of a whole
// array would stall FXC and drivers for seconds. A variable that is surely written before it is
// read is left alone: see unwritten_reads.cc.
//
//   var<workgroup> t: array<array<f32, 8>, 512>;   =>
//     for (var i = local_invocation_index; i < 4096; i += 64) { t[i / 8][i % 8] = 0; }
//     workgroupBarrier();

#include <algorithm>

#include "src/transform/entry_point/unwritten_reads.h"
#include "src/transform/order.h"
#include "src/transform/transform.h"

namespace umber::transform {
namespace {

// Up to this many need no loop. A driver cannot tell how many passes that would make, and NVIDIA's
// then takes longer to compile it than to compile the stores.
constexpr uint64_t kMostStoresInLine = 16;

class WorkgroupZeroing final : public Transform {
 public:
  explicit WorkgroupZeroing(Context& shared) : Transform(shared), leaves_(shared.arena) {}

  void Enter() override {
    const List<const ast::ModuleVariable*> variables = FindUnwrittenReads(context);
    for (const ast::ModuleVariable* variable : variables) {
      Collect(context.arena.New<Path>(nullptr, variable, variable->type, 0U, 1U));
    }
    if (leaves_.empty()) return;

    const Expression* invocation =
        b.Once(b.Input(ast::BuiltinValue::kLocalInvocationIndex, ast::kU32Type));
    for (size_t first = 0, end = 0; first < leaves_.size(); first = end) {
      while (end < leaves_.size() && leaves_[end]->IsAsMany(*leaves_[first])) ++end;
      ZeroTogether(leaves_.list().subspan(first, end - first), invocation);
    }
    b.Evaluate(b.Builtin(Op::kWorkgroupBarrier, ast::kVoidType, {}));
  }

 private:
  // A part of a variable, standing for all `count` of its like in the arrays around it.
  struct Path {
    bool IsAsMany(const Path& other) const {
      return count == other.count && factor == other.factor;
    }

    const Path* parent;
    const ast::Variable* variable;
    const Type* type;
    uint32_t member;
    uint32_t count;
    const Expression* factor = nullptr;  // A specialized count, by which `count` is multiplied.
  };

  void Collect(const Path* path) {
    const Type* type = path->type;
    if (type->Is(TypeKind::kArray)) {
      Collect(context.arena.New<Path>(path, nullptr, type->element, 0U,
                                      path->count * std::max(type->count, 1U),
                                      type->count != 0 ? path->factor : type->override_count));
    } else if (type->Is(TypeKind::kStruct) &&
               (type->Has(ast::kHasArray) || type->Has(ast::kHasAtomic))) {
      const List<ast::StructMember> members = type->AsStruct().members;
      for (uint32_t i = 0; i < members.size(); ++i)
        Collect(
            context.arena.New<Path>(path, nullptr, members[i].type, i, path->count, path->factor));
    } else {
      leaves_.Push(path);
    }
  }

  // The one numbered `index` of the places that `path` stands for.
  const Expression* PlaceOf(const Path& path, const Expression* index) {
    if (path.parent == nullptr) return b.Name(path.variable);
    const Type* outer = path.parent->type;
    if (outer->Is(TypeKind::kStruct)) return b.Member(PlaceOf(*path.parent, index), path.member);
    if (path.parent->count == 1 && path.parent->factor == nullptr)
      return b.Index({PlaceOf(*path.parent, b.U32(0)), index}, kProvenSafe);
    const Expression* length = b.U32(outer->count);
    return b.Index({PlaceOf(*path.parent, b.Binary(Op::kDivide, {index, length}, kProvenSafe)),
                    b.Binary(Op::kRemainder, {index, length}, kProvenSafe)},
                   kProvenSafe);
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
    const Expression* count = b.U32(leaves[0]->count);
    if (leaves[0]->factor != nullptr) {
      count = b.Once(Product({count, b.Convert(TypeKind::kU32, leaves[0]->factor)}));
    }
    const Expression* invocations =
        b.Once(Product({Product({b.WorkgroupSize(0), b.WorkgroupSize(1)}), b.WorkgroupSize(2)}));
    const uint64_t known_count = Known(count);
    const uint64_t step = Known(invocations);
    if (known_count == 0 ||
        known_count > step * std::max<uint64_t>(kMostStoresInLine / leaves.size(), 1)) {
      return b.For(invocation, count, invocations, zero);
    }
    for (uint64_t done = 0; done < known_count; done += step) {
      const auto pass = [&] {
        zero(done == 0 ? invocation : b.Once(b.Binary(Op::kAdd, {invocation, b.U32(done)})));
      };
      const uint64_t left = known_count - done;
      left >= step ? pass() : b.If(b.Binary(Op::kLess, {invocation, b.U32(left)}), pass);
    }
  }

  // The value of a size, or 0 if it is specialized.
  static uint64_t Known(const Expression* size) {
    return ValueOf(size) != nullptr ? ValueOf(size)->lanes[0].bits : 0;
  }

  const Expression* Product(Pair sizes) {
    const uint64_t known = Known(sizes.first) * Known(sizes.second);
    return known != 0 ? b.U32(known) : b.Binary(Op::kMultiply, sizes);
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
