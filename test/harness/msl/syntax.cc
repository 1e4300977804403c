// SPDX-License-Identifier: Apache-2.0
#include "test/harness/msl/syntax.h"

#include <algorithm>
#include <cctype>
#include <charconv>

namespace umber::test::msl {
namespace {

bool IsWordCharacter(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return std::isalnum(byte) != 0 || c == '_' || byte >= 0x80;
}

std::vector<std::string_view> TokenizeMsl(std::string_view text) {
  std::vector<std::string_view> tokens;
  while (!text.empty()) {
    size_t length = 1;
    if (text[0] == '#' || text.starts_with("//")) {
      length = text.find('\n');
    } else if (text.starts_with("/*")) {
      length = std::min(text.find("*/"), text.size()) + 2;
    } else if (std::isspace(static_cast<unsigned char>(text[0])) == 0) {
      if (text.starts_with("[[") || text.starts_with("->") || text.starts_with("&&")) length = 2;
      while (IsWordCharacter(text[0]) && length < text.size() && IsWordCharacter(text[length])) {
        ++length;
      }
      tokens.push_back(text.substr(0, length));
    }
    text.remove_prefix(std::min(length, text.size()));
  }
  return tokens;
}

bool OpensBracket(std::string_view token) {
  return token == "(" || token == "[" || token == "[[" || token == "{";
}

bool IsStageKeyword(std::string_view token) {
  return token == "kernel" || token == "vertex" || token == "fragment";
}

// The tokens between the bracket at `open` and its partner.
Tokens InsideBrackets(Tokens tokens, size_t open) {
  const size_t end = std::max(SkipBrackets(tokens, open), open + 2);
  return tokens.subspan(open + 1, end - open - 2);
}

Struct ParseStruct(Tokens tokens, size_t brace) {
  Struct result{.name = tokens[brace - 1], .members = {}};
  for (const Tokens member : Split(InsideBrackets(tokens, brace), ";", false)) {
    result.members.push_back(ParseDeclaration(member));
  }
  return result;
}

Function ParseFunction(Tokens tokens, size_t parenthesis, size_t brace) {
  Function function;
  const Tokens head = tokens.first(parenthesis);
  if (const auto it = std::ranges::find_if(head, IsStageKeyword); it != head.end()) {
    function.stage = *it;
  }
  function.result = ParseDeclaration(head);
  for (const Tokens parameter : Split(InsideBrackets(tokens, parenthesis), ",", true)) {
    function.parameters.push_back(ParseDeclaration(parameter));
  }
  function.body = InsideBrackets(tokens, brace);
  return function;
}

// Adds the declaration at the start of `tokens`, and gives its length.
size_t ParseProgramScope(Tokens tokens, Module& module) {
  size_t parenthesis = 0;
  bool initialized = false;
  size_t i = 0;
  while (i < tokens.size() && tokens[i] != ";" && (tokens[i] != "{" || initialized)) {
    initialized |= tokens[i] == "=";
    if (tokens[i] == "(") parenthesis = i;
    i = OpensBracket(tokens[i]) ? SkipBrackets(tokens, i) : i + 1;
  }
  if (i == tokens.size() || tokens[i] == ";") {
    if (i > 0 && tokens[0] != "using" && tokens[0] != "static_assert") {
      module.variables.push_back(ParseDeclaration(tokens.first(i)));
      module.names.push_back(module.variables.back().name);
    }
    return std::min(i + 1, tokens.size());
  }
  if (i >= 2 && tokens[i - 2] == "struct") {
    module.structs.push_back(ParseStruct(tokens, i));
    module.names.push_back(module.structs.back().name);
  } else if (parenthesis > 0) {
    module.functions.push_back(ParseFunction(tokens, parenthesis, i));
    module.names.push_back(module.functions.back().result.name);
  }
  return SkipBrackets(tokens, i);
}

}  // namespace

int Attribute::index() const {
  int value = -1;
  std::from_chars(argument.data(), argument.data() + argument.size(), value);
  return value;
}

Module::Module(std::string_view text) : tokens(TokenizeMsl(text)) {
  for (Tokens rest = tokens; !rest.empty();) rest = rest.subspan(ParseProgramScope(rest, *this));
}

const Struct* Module::FindStruct(std::string_view name) const {
  const auto it = std::ranges::find(structs, name, &Struct::name);
  return it == structs.end() ? nullptr : &*it;
}

const Function* Module::FindFunction(std::string_view name) const {
  const auto it =
      std::ranges::find_if(functions, [&](const Function& f) { return f.result.name == name; });
  return it == functions.end() ? nullptr : &*it;
}

const Function* Module::FindEntryPoint() const {
  const auto it = std::ranges::find_if(functions, [](const auto& f) { return !f.stage.empty(); });
  return it == functions.end() ? nullptr : &*it;
}

bool IsAddressSpace(std::string_view token) {
  return token == "device" || token == "constant" || token == "thread" || token == "threadgroup";
}

bool IsIdentifier(std::string_view token) {
  return IsWordCharacter(token[0]) && std::isdigit(static_cast<unsigned char>(token[0])) == 0;
}

size_t SkipBrackets(Tokens tokens, size_t open) {
  const bool angles = tokens[open] == "<";
  int depth = 0;
  for (size_t i = open; i < tokens.size(); ++i) {
    const std::string_view token = tokens[i];
    if (angles ? token == "<" : OpensBracket(token)) depth += static_cast<int>(token.size());
    if (angles ? token == ">" : token == ")" || token == "]" || token == "}") --depth;
    if (depth == 0) return i + 1;
  }
  return tokens.size();
}

std::vector<Tokens> Split(Tokens tokens, std::string_view separator, bool templates) {
  std::vector<Tokens> parts;
  size_t start = 0;
  for (size_t i = 0; i < tokens.size();) {
    if (tokens[i] == separator) {
      parts.push_back(tokens.subspan(start, i - start));
      start = i + 1;
    }
    const bool opens = OpensBracket(tokens[i]) || (templates && tokens[i] == "<");
    i = opens ? SkipBrackets(tokens, i) : i + 1;
  }
  if (start < tokens.size()) parts.push_back(tokens.subspan(start));
  return parts;
}

Declaration ParseDeclaration(Tokens tokens) {
  Declaration result;
  for (size_t i = 0; i < tokens.size() && tokens[i] != "=" && tokens[i] != ";";) {
    const std::string_view token = tokens[i];
    if (token == "[[") {
      for (const Tokens item : Split(InsideBrackets(tokens, i), ",", false)) {
        if (!item.empty()) result.attributes.push_back({item[0], item.size() > 2 ? item[2] : ""});
      }
    } else if (IsAddressSpace(token)) {
      result.address_space = token;
    } else if (token == "*" || token == "&") {
      result.indirect = token;
    } else if (IsIdentifier(token) && token != "const") {
      result.type = result.name;
      if (result.element.empty() || result.type != "array") result.element = result.type;
      result.name = token;
    }
    if (token == "<" && result.name == "array") result.element = tokens[i + 1];
    result.is_array |= token == "[";
    i = OpensBracket(token) || token == "<" ? SkipBrackets(tokens, i) : i + 1;
  }
  return result;
}

}  // namespace umber::test::msl
