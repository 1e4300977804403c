// SPDX-License-Identifier: Apache-2.0
//
// Just enough of a parse of MSL to see its declarations, address spaces and attributes. Whether
// the text is well-formed C++ is for clang to say.
#ifndef UMBER_TEST_HARNESS_MSL_SYNTAX_H_
#define UMBER_TEST_HARNESS_MSL_SYNTAX_H_

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

namespace umber::test::msl {

// All views point into the text that was parsed.
using Tokens = std::span<const std::string_view>;

struct Attribute {
  std::string_view name;
  std::string_view argument;

  // The argument as a number, or -1.
  int index() const;
};

// A variable, parameter or member.
struct Declaration {
  std::string_view address_space;
  std::string_view type;      // Without template arguments.
  std::string_view element;   // The type, or that of the elements of an `array`.
  std::string_view indirect;  // "*", "&" or empty.
  std::string_view name;
  bool is_array = false;
  std::vector<Attribute> attributes;
};

struct Struct {
  std::string_view name;
  std::vector<Declaration> members;
};

struct Function {
  std::string_view stage;  // "kernel", "vertex", "fragment" or empty.
  Declaration result;      // Has the function's name and attributes.
  std::vector<Declaration> parameters;
  Tokens body;
};

struct Module {
  explicit Module(std::string_view text);
  Module(const Module&) = delete;
  Module& operator=(const Module&) = delete;

  const Struct* FindStruct(std::string_view name) const;
  const Function* FindFunction(std::string_view name) const;
  const Function* FindEntryPoint() const;

  std::vector<std::string_view> tokens;  // Without comments and preprocessor lines.
  std::vector<Struct> structs;
  std::vector<Function> functions;
  std::vector<Declaration> variables;
  std::vector<std::string_view> names;  // Of all that is declared at program scope.
};

bool IsAddressSpace(std::string_view token);
bool IsIdentifier(std::string_view token);

// The index after the bracket that closes the one at `open`, which may be a template's `<`.
size_t SkipBrackets(Tokens tokens, size_t open);

// Splits at each `separator` that is outside brackets. `templates` makes `<` a bracket.
std::vector<Tokens> Split(Tokens tokens, std::string_view separator, bool templates);

// Reads up to the initializer, if there is one.
Declaration ParseDeclaration(Tokens tokens);

}  // namespace umber::test::msl

#endif  // UMBER_TEST_HARNESS_MSL_SYNTAX_H_
