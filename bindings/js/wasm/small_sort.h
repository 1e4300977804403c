// SPDX-License-Identifier: Apache-2.0
//
// Every file of the WebAssembly build starts with this. It makes std::sort a heap sort, because
// libc++'s own takes 4 KB for each type that is sorted, and a fifteenth of the module in all.
//
// It overloads a function that is private to libc++. Should that go, the module only grows.
#ifndef UMBER_BINDINGS_JS_WASM_SMALL_SORT_H_
#define UMBER_BINDINGS_JS_WASM_SMALL_SORT_H_

#include <__algorithm/partial_sort.h>

_LIBCPP_BEGIN_NAMESPACE_STD

template <typename Policy, typename Item, typename Compare>
void __sort_dispatch(Item* first, Item* last, Compare& compare) {
  std::__partial_sort<Policy>(first, last, last, compare);
}

_LIBCPP_END_NAMESPACE_STD

#endif  // UMBER_BINDINGS_JS_WASM_SMALL_SORT_H_
