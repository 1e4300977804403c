// SPDX-License-Identifier: Apache-2.0

#include "src/transform/chain.h"

#include <bit>

#include "src/transform/transform.h"

namespace umber::transform {

template <typename Visit>
bool Chain::Until(uint64_t takers, Visit visit) {
  const uint64_t outer = visible_;
  bool done = false;
  for (; takers != 0 && !done; takers &= takers - 1) {
    const int position = std::countr_zero(takers);
    visible_ = ~uint64_t{1} << position;
    done = visit(*transforms_[position]);
  }
  visible_ = outer;
  return done;
}

const Expression* Chain::OfferTo(uint64_t takers, const Expression* expression) {
  const Expression* replacement = nullptr;
  Until(takers, [&](Transform& transform) {
    replacement = transform.RewriteExpression(*expression);
    return replacement != nullptr;
  });
  return replacement != nullptr ? replacement : expression;
}

bool Chain::OfferTo(uint64_t takers, const ast::Statement* statement) {
  return Until(takers,
               [&](Transform& transform) { return transform.RewriteStatement(*statement); });
}

void Chain::Offer(ast::ModuleVariable& variable) {
  Until(Takers(Op::kModuleVariable), [&](Transform& transform) {
    transform.RewriteVariable(variable);
    return variable.dropped;
  });
}

void Chain::Notify(void (Transform::*event)()) {
  Until(all_, [&](Transform& transform) {
    (transform.*event)();
    return false;
  });
}

}  // namespace umber::transform
