// SPDX-License-Identifier: Apache-2.0
//
// The limits of docs/limits.md. Recursion is allowed only where one of them bounds it.
#ifndef UMBER_SRC_BASE_LIMITS_H_
#define UMBER_SRC_BASE_LIMITS_H_

#include <cstddef>
#include <cstdint>

namespace umber::limits {

inline constexpr size_t kSourceBytes = size_t{16} << 20;
// Of parentheses, brackets, template lists and unary operators.
inline constexpr uint32_t kExpressionNesting = 256;
// Of the tree: each operator of `a + b + c` adds one.
inline constexpr uint32_t kExpressionHeight = 512;
inline constexpr uint32_t kBraceNesting = 200;
// Enclosing braces, plus the `else if` clauses on the way to them.
inline constexpr uint32_t kStatementDepth = 500;
inline constexpr uint32_t kTypeDepth = 255;
inline constexpr uint64_t kTypeBytes = UINT32_MAX;
inline constexpr uint32_t kStructMembers = 16383;
inline constexpr uint32_t kParameters = 255;
inline constexpr uint32_t kCaseSelectors = 16383;
inline constexpr uint32_t kConstructorArguments = 32767;
// Copies of functions, beyond one each, that an entry point's pointers and handles may need.
inline constexpr uint32_t kSpecializations = 16384;
// Of the source of all the functions that an entry point reaches, counted once for each copy.
inline constexpr size_t kSpecializedBytes = kSourceBytes;
// Far above any device's, so that counts of invocations cannot overflow.
inline constexpr uint32_t kWorkgroupInvocations = 1 << 24;
inline constexpr size_t kOutputBytes = size_t{64} << 20;
// Of one public call; see work_budget.h.
inline constexpr uint64_t kWorkSteps = uint64_t{1} << 26;
inline constexpr uint32_t kDiagnostics = 100;

// Far above what any device has, and low enough that counts of slots cannot wrap.
inline constexpr uint32_t kBindingArraySize = 1 << 24;
inline constexpr uint32_t kSubgroupMatrixSide = 1024;

}  // namespace umber::limits

#endif  // UMBER_SRC_BASE_LIMITS_H_
