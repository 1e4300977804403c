// SPDX-License-Identifier: Apache-2.0
//
// What the mutator may put in place of a word, an expression or a statement.
#ifndef UMBER_FUZZERS_PATTERNS_H_
#define UMBER_FUZZERS_PATTERNS_H_

#include <string>
#include <vector>

#include "src/ast/expression.h"

namespace umber::fuzz {

// In a pattern, $ is the old text, # another of its kind, ? its type, ` a new name, and ' a binding
// point. What follows a line break is added at module scope.
using Patterns = std::vector<const char*>;

// With `reroute`, those that pass the value through memory or a function.
Patterns ExpressionPatterns(const ast::Expression& old, bool reroute);
// Those that use an extension of native engines, or what else wgpu's dialect allows.
Patterns NativePatterns(const ast::Expression& old);
Patterns StatementPatterns();

// Empty if `word` has none.
std::vector<std::string> WordsLike(const std::string& word);

}  // namespace umber::fuzz

#endif  // UMBER_FUZZERS_PATTERNS_H_
