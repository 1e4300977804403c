// SPDX-License-Identifier: Apache-2.0
//
// The tree is constant to all but the resolver, which annotates it in place through these.
#ifndef UMBER_SRC_RESOLVER_MUTABLE_H_
#define UMBER_SRC_RESOLVER_MUTABLE_H_

#include <span>

#include "src/base/arena.h"

namespace umber::resolver {

template <typename Node>
Node& Mutable(const Node& node) {
  return const_cast<Node&>(node);  // NOLINT(cppcoreguidelines-pro-type-const-cast)
}

template <typename Item>
std::span<Item> MutableItems(List<Item> items) {
  return {items.empty() ? nullptr : &Mutable(items[0]), items.size()};
}

}  // namespace umber::resolver

#endif  // UMBER_SRC_RESOLVER_MUTABLE_H_
