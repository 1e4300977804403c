// SPDX-License-Identifier: Apache-2.0
//
// The expressions of generated programs. None is a const-expression, which could be an error.
#ifndef UMBER_TEST_DIFFERENTIAL_EXPRESSIONS_H_
#define UMBER_TEST_DIFFERENTIAL_EXPRESSIONS_H_

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "test/differential/types.h"

namespace umber::test {

// Joins pieces of text. Unlike a call's arguments, a braced list is evaluated in order, so a seed
// gives the same program with every compiler.
std::string Join(std::initializer_list<std::string> pieces);

class ExpressionGenerator {
 public:
  using Type = const GeneratedType*;

  // A variable or value in scope.
  struct Root {
    std::string text;
    Type type;
    std::string space;        // Empty unless it can be assigned.
    bool may_pass = false;    // Whether no callee names it, so that a pointer to it has no alias.
    bool has_range = false;   // An integer that is counted or compared, and so makes a good index.
    bool is_unsized = false;  // `text` is a run-time-sized array of `type`.
    // If not 0, `text` is a binding array of so many buffers, whose member `data` is of `type`.
    uint32_t buffers = 0;
  };

  struct Function {
    std::string name;
    Type result;
    Type pointee;
    std::string space;  // Of the pointer that comes first; empty if none does.
    Type parameter;
    uint32_t cost;  // About how many statements a call runs.
  };

  ExpressionGenerator(fuzz::Random& random, GeneratedTypes& types)
      : random_(random), types_(types) {}

  std::string Value(Type type, int depth);
  std::string Condition(int depth);
  std::string Literal(Type type, int64_t value) const;
  // A part of `root` that is of `type`.
  std::string Path(const Root& root, Type type, int depth, bool with_address = false);
  std::string Index(uint32_t count, int depth);
  // An operator that takes two integers of one type.
  std::string Operator() { return random_.Pick({"+", "-", "*", "/", "%", "&", "|", "^"}); }
  // Absent if no argument fits, or if it would take too long.
  std::optional<std::string> Call(const Function& function, int depth);
  // A statement that flags a difference between constant and run-time evaluation.
  std::string ConstantCheck();

  template <typename Predicate>
  std::optional<Root> FindRoot(Predicate fits) {
    std::vector<const Root*> found;
    for (const Root& root : roots) {
      if (fits(root)) found.push_back(&root);
    }
    if (found.empty()) return std::nullopt;
    // The later of two, to favour the innermost scopes.
    return *found[std::max({random_.Below(found.size()), random_.Below(found.size())})];
  }

  std::vector<Root> roots;
  std::vector<Function> functions;
  uint32_t repeats = 1;  // How often the loops around may run the code being written.
  uint32_t cost = 0;     // Of the function so far.
  int calls_left = 0;

 private:
  std::string Leaf(Type type, int depth);
  std::string Construct(Type type, int depth);
  std::string Arithmetic(Type type, int depth);
  std::string FloatArithmetic(Type type, int depth);
  std::string WideArithmetic(Type type, int depth);
  std::string DoubleArithmetic(Type type, int depth);
  std::string Builtin(Type type, int depth);
  std::string Edge(Type type);
  Type Like(Type type, const std::string& scalar) {
    return types_.Vector(types_.Scalar(scalar), std::max<size_t>(type->parts.size(), 1));
  }

  fuzz::Random& random_;
  GeneratedTypes& types_;
  bool leaves_are_literals_ = false;  // Each then stands between $ and #.
};

}  // namespace umber::test

#endif  // UMBER_TEST_DIFFERENTIAL_EXPRESSIONS_H_
