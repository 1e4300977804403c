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

// Kinds of node that are so common that it pays to spare a transform those it would only pass on.
enum class Common : uint8_t {
  kOwnLoad,        // From function or private memory.
  kOwnStore,       // To it.
  kSimpleAccess,   // A load or store of a scalar or vector.
  kFloatOperator,  // A binary one that gives floats.
  kProvenIndex,    // One with `proven_safe`.
  kIndexOfPlace,
  kCount,
};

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

  void Spare(uint32_t position, Common nodes) {
    spared_[static_cast<size_t>(nodes)] |= uint64_t{1} << position;
  }

  // The expression, or what replaces it.
  const ast::Expression* Offer(const ast::Expression* expression, bool uses_aggregate = false) {
    const uint64_t takers = Takers(expression->op, uses_aggregate);
    return takers == 0 ? expression : OfferTo(takers, expression);
  }
  // Whether a transform emitted something in the statement's place.
  bool Offer(ast::Op op, const ast::Statement* statement, bool uses_aggregate) {
    const uint64_t takers = Takers(op, uses_aggregate);
    return takers != 0 && OfferTo(takers, statement);
  }
  void Offer(ast::ModuleVariable& variable);

  // The same for the nodes that may be `Common`.
  const ast::Expression* OfferBinary(const ast::Binary* binary) {
    uint64_t takers = Takers(binary->op);
    if (takers != 0 && binary->type->IsFloat()) takers &= ~Spared(Common::kFloatOperator);
    return takers == 0 ? binary : OfferTo(takers, binary);
  }
  const ast::Expression* OfferIndex(const ast::Index* index) {
    uint64_t takers = Takers(ast::Op::kIndex);
    if (index->proven_safe) takers &= ~Spared(Common::kProvenIndex);
    if (index->IsPlace()) {
      takers &= ~Spared(Common::kIndexOfPlace);
    } else if (index->object->type->IsAggregate()) {
      takers |= Takers(ast::Op::kAggregateUse);
    }
    return takers == 0 ? index : OfferTo(takers, index);
  }
  const ast::Expression* OfferLoad(const ast::Unary* load) {
    const uint64_t takers = TakersOfAccess(ast::Op::kLoad, Common::kOwnLoad, *load->operand);
    return takers == 0 ? load : OfferTo(takers, load);
  }
  bool OfferStore(const ast::Assign* store) {
    uint64_t takers = TakersOfAccess(ast::Op::kStore, Common::kOwnStore, *store->target);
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
  uint64_t TakersOfAccess(ast::Op op, Common own, const ast::Expression& place) const {
    uint64_t takers = Takers(op);
    if (takers != 0 && IsScalarOrVector(*place.type)) takers &= ~Spared(Common::kSimpleAccess);
    if (takers != 0 && IsInvocationSpace(place.space)) takers &= ~Spared(own);
    return takers;
  }
  uint64_t Spared(Common nodes) const { return spared_[static_cast<size_t>(nodes)]; }
  const ast::Expression* OfferTo(uint64_t takers, const ast::Expression* expression);
  bool OfferTo(uint64_t takers, const ast::Statement* statement);

  // Calls `visit` with each of `takers`, of which there must be one, until it gives what is not
  // false or null. It shows the work of each to later ones only.
  template <typename Visit>
  auto UntilOneActs(uint64_t takers, Visit visit);

  uint64_t wanted_[ast::kOpCount] = {};  // A bit for each transform.
  uint64_t spared_[static_cast<size_t>(Common::kCount)] = {};
  uint64_t visible_ = ~uint64_t{0};  // Those that come after the transform now at work.
  Transform* transforms_[kMostTransforms];
  uint32_t size_ = 0;
};

}  // namespace umber::transform

#endif  // UMBER_SRC_TRANSFORM_CHAIN_H_
