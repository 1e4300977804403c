// SPDX-License-Identifier: Apache-2.0
//
// The chain of transforms that each new node passes through.
//
// A node is offered to the transforms that want its operation, in order, until one replaces it.
// What a transform builds is seen only by those after it. So the chain ends, nothing is lowered
// twice, generated code is lowered too, and a node that nobody wants costs one lookup.
//
// A transform that wants `Op::kAggregateUse` is offered, whatever its operation, each node that has
// an array or struct value as an operand, and each declaration of one. Such nodes are rare, so this
// is much cheaper than looking at every store, index and declaration.
#ifndef UMBER_SRC_TRANSFORM_CHAIN_H_
#define UMBER_SRC_TRANSFORM_CHAIN_H_

#include <cstdint>

#include "src/ast/declaration.h"
#include "src/ast/expression.h"
#include "src/ast/op.h"
#include "src/ast/statement.h"
#include "src/transform/traits.h"

namespace umber::transform {

class Transform;

class Chain {
 public:
  static constexpr uint32_t kMostTransforms = 64;

  // Returns the transform's position. There is room, since each row of an order adds at most one
  // transform, and `OrderWith` checks the number of rows.
  uint32_t Append(Transform* transform) {
    transforms_[size_] = transform;
    return size_++;
  }
  void Subscribe(uint32_t position, ast::Op op) {
    wanted_[static_cast<size_t>(op)] |= uint64_t{1} << position;
  }

  // Most loads and stores are of an invocation's own memory, and the transform is spared those.
  void LimitToSharedMemory(uint32_t position, ast::Op load_or_store) {
    for_shared_memory_[load_or_store == ast::Op::kStore] |= uint64_t{1} << position;
  }

  // Most arithmetic is on floats, and the transform is spared the binary operators that give those.
  void LimitToIntegers(uint32_t position) { for_integers_ |= uint64_t{1} << position; }

  // The expression, or what replaces it.
  const ast::Expression* Offer(const ast::Expression* expression, bool uses_aggregate = false) {
    const uint64_t takers = Takers(expression->op, uses_aggregate);
    return takers == 0 ? expression : OfferTo(takers, expression);
  }
  const ast::Expression* OfferBinary(const ast::Binary* binary) {
    uint64_t takers = Takers(binary->op);
    if (takers != 0 && binary->type->IsFloat()) takers &= ~for_integers_;
    return takers == 0 ? binary : OfferTo(takers, binary);
  }
  // Whether a transform emitted something in the statement's place.
  bool Offer(ast::Op op, const ast::Statement* statement, bool uses_aggregate) {
    const uint64_t takers = Takers(op, uses_aggregate);
    return takers != 0 && OfferTo(takers, statement);
  }
  void Offer(ast::ModuleVariable& variable);

  // The same for a load and a store, whose place is in `space`.
  const ast::Expression* OfferLoad(const ast::Expression* load, ast::AddressSpace space) {
    const uint64_t takers = Takers(ast::Op::kLoad, space);
    return takers == 0 ? load : OfferTo(takers, load);
  }
  bool OfferStore(const ast::Assign* store) {
    uint64_t takers = Takers(ast::Op::kStore, store->target->space);
    if (store->value->type->IsAggregate()) takers |= Takers(ast::Op::kAggregateUse);
    return takers != 0 && OfferTo(takers, store);
  }

  // Calls `Enter`, `Leave` or `Finish` on each transform.
  void Notify(void (Transform::*event)());

 private:
  uint64_t Takers(ast::Op op) const { return wanted_[static_cast<size_t>(op)] & visible_; }
  uint64_t Takers(ast::Op op, bool uses_aggregate) const {
    return uses_aggregate ? Takers(op) | Takers(ast::Op::kAggregateUse) : Takers(op);
  }
  uint64_t Takers(ast::Op op, ast::AddressSpace space) const {
    const uint64_t takers = Takers(op);
    if (takers == 0 || !IsInvocationSpace(space)) return takers;
    return takers & ~for_shared_memory_[op == ast::Op::kStore];
  }
  const ast::Expression* OfferTo(uint64_t takers, const ast::Expression* expression);
  bool OfferTo(uint64_t takers, const ast::Statement* statement);

  // Calls `visit` with each of `takers` until it returns true, showing its work to later ones only.
  template <typename Visit>
  bool Until(uint64_t takers, Visit visit);

  uint64_t wanted_[ast::kOpCount] = {};  // A bit for each transform.
  uint64_t for_shared_memory_[2] = {};   // Of loads, and of stores.
  uint64_t for_integers_ = 0;
  uint64_t visible_ = ~uint64_t{0};  // Those that come after the transform now at work.
  Transform* transforms_[kMostTransforms];
  uint32_t size_ = 0;
};

}  // namespace umber::transform

#endif  // UMBER_SRC_TRANSFORM_CHAIN_H_
