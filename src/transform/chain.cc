// SPDX-License-Identifier: Apache-2.0

#include "src/transform/chain.h"

#include <bit>
#include <span>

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

[[gnu::noinline]] const Expression* Chain::OfferTo(uint64_t takers, const Expression* expression) {
  const Expression* replacement = nullptr;
  Until(takers, [&](Transform& transform) {
    replacement = transform.RewriteExpression(*expression);
    return replacement != nullptr;
  });
  return replacement != nullptr ? replacement : expression;
}

[[gnu::noinline]] bool Chain::OfferTo(uint64_t takers, const ast::Statement* statement) {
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
  uint64_t later = ~uint64_t{0};
  for (Transform* transform : std::span(transforms_, size_)) {
    visible_ = later <<= 1;
    (transform->*event)();
  }
  visible_ = ~uint64_t{0};
}

}  // namespace umber::transform
