// SPDX-License-Identifier: Apache-2.0

#include "src/transform/chain.h"

#include <bit>
#include <span>

#include "src/base/inlining.h"
#include "src/transform/transform.h"

namespace umber::transform {

template <typename Visit>
auto Chain::UntilOneActs(uint64_t takers, Visit visit) {
  const uint64_t outer = visible_;
  while (true) {
    const auto position = static_cast<size_t>(std::countr_zero(takers));
    takers &= visible_ = ~uint64_t{1} << position;
    const auto result = visit(*transforms_[position]);
    if (result || takers == 0) {
      visible_ = outer;
      return result;
    }
  }
}

UMBER_NOINLINE const Expression* Chain::OfferTo(uint64_t takers, const Expression* expression) {
  const Expression* replacement = UntilOneActs(
      takers, [&](Transform& transform) { return transform.RewriteExpression(*expression); });
  return replacement != nullptr ? replacement : expression;
}

UMBER_NOINLINE bool Chain::OfferTo(uint64_t takers, const ast::Statement* statement) {
  return UntilOneActs(takers,
                      [&](Transform& transform) { return transform.RewriteStatement(*statement); });
}

void Chain::Offer(ast::ModuleVariable& variable) {
  const uint64_t takers = Takers(Op::kModuleVariable);
  if (takers == 0) return;
  UntilOneActs(takers, [&](Transform& transform) {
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
