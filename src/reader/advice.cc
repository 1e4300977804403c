// SPDX-License-Identifier: Apache-2.0
//
// Recognizes a habit by the tokens around the unexpected one.
#include "src/reader/advice.h"

#include <cstddef>
#include <string_view>

#include "src/ast/names/predeclared.h"
#include "src/base/spelling.h"

namespace umber::reader {
namespace {

using enum TokenKind;

// An empty field matches anything.
struct Habit {
  std::string_view before;
  std::string_view found;
  std::string_view expected;
  std::string_view advice;
  const char* replacement = nullptr;  // For the token found.
};

constexpr std::string_view kInExpression =
    "'++' and '--' are statements in WGSL: they follow a variable, and have no value";
constexpr std::string_view kAttributeSpelling =
    "attributes are written as in '@group(0) @binding(1)' and '@location(0)'";
constexpr std::string_view kResourceSpelling =
    "a resource is declared as in '@group(0) @binding(0) var<uniform> name: Type;'";
constexpr std::string_view kBraces = "a body needs braces, even around one statement";
constexpr std::string_view kOutParameter =
    "a parameter that is written to is a pointer, as in 'name: ptr<function, f32>'";

// The first match wins.
constexpr Habit kHabits[] = {
    {"", "import", "a declaration", kWeslAdvice},
    {"", "public", "a declaration", kWeslAdvice},
    {"", "::", "", "a path has names between its '::', and cannot name a member or be declared"},
    {"", "?", "", "WGSL has no '?:' operator; write 'select(if_false, if_true, condition)'"},
    {"", "++", "", kInExpression},
    {"", "--", "", kInExpression},
    {"", "+", "an expression", "WGSL has no unary '+'", ""},
    {"==", "=", "", "equality is written '=='", ""},
    {"!=", "=", "", "inequality is written '!='", ""},
    {"", "=", "'{'", "an assignment is not an expression; a comparison is written '=='", "=="},
    {"", "=", "')'", "an assignment is not an expression; a comparison is written '=='", "=="},
    {"", "{", "an expression", "a composite value is built by a call, such as 'array(1, 2)'"},
    {"", "[", "an expression", "an array is built by a call, such as 'array(1, 2)'"},
    {"", "[", "a declaration", kAttributeSpelling},
    {"", "[", "a member", kAttributeSpelling},
    {"", "[", "a parameter", kAttributeSpelling},
    {"", "layout", "a declaration", kAttributeSpelling},
    {"", "[", "", "an array type is written 'array<f32, 4>'"},
    {"", "uniform", "a declaration", kResourceSpelling},
    {"", "cbuffer", "a declaration", kResourceSpelling},
    {"", "shared", "a declaration", "shared memory is declared with 'var<workgroup>'"},
    {"", "groupshared", "a declaration", "shared memory is declared with 'var<workgroup>'"},
    {"", "precision", "a declaration", "WGSL has no precision qualifiers; see the type 'f16'"},
    {"", "function", "a declaration", "a function is declared with 'fn'", "fn"},
    {"", "func", "a declaration", "a function is declared with 'fn'", "fn"},
    {"", "def", "a declaration", "a function is declared with 'fn'", "fn"},
    {"", "type", "a declaration", "a type is named with 'alias'", "alias"},
    {"", "using", "a declaration", "a type is named with 'alias'", "alias"},
    {"", "typedef", "a declaration", "a type is named as in 'alias Name = Type;'"},
    {"", "let", "a declaration", "'let' is for functions; at module scope write 'const'", "const"},
    {"", "override", "a statement", "an 'override' can only be declared at module scope"},
    {"", "alias", "a statement", "an 'alias' can only be declared at module scope"},
    {"", "static_assert", "", "an assertion is written 'const_assert'", "const_assert"},
    {"", "auto", "a statement", "a value is declared with 'let', and a variable with 'var'", "let"},
    {"let", "mut", "", "a variable is declared with 'var'"},
    {"", "do", "a statement",
     "WGSL has no 'do'; write 'loop { ... continuing { break if done; } }'"},
    {"", "fallthrough", "", "cases never fall through; list several, as in 'case 1, 2 { ... }'"},
    {"", "as", "';'", "a conversion is a call, such as 'f32(x)'"},
    {"inout", "", "':' and the parameter's type", kOutParameter},
    {"out", "", "':' and the parameter's type", kOutParameter},
    {"", "void", "a parameter", "a function without parameters has '()'", ""},
    {"void", ")", "", "a function without parameters has '()'"},
    {"for", "", "'('", "a 'for' is written as in 'for (var i = 0; i < n; i++) { ... }'"},
    {"", "in", "", "a 'for' is written as in 'for (var i = 0; i < n; i++) { ... }'"},
    {"", "and", "", "conjunction is written '&&'", "&&"},
    {"", "or", "", "disjunction is written '||'", "||"},
    {"", ";", "',' or '}'", "members are separated by ','", ","},
    {"{", "}", "a member", "a structure needs at least one member"},
    {"", ":", "'->' or '{'", "a return type follows '->'", " ->"},
    {"", ";", "'->' or '{'", "WGSL needs no prototypes: functions may come in any order"},
    {"", ":", "',' or '}'", "WGSL has no semantics; use '@builtin(...)' or '@location(...)'"},
    {"", ":", "an assignment or a call", "a declaration starts with 'let', 'var' or 'const'"},
    {"", "->", "", "a member is reached through a pointer with '.'", "."},
    {"", "mod", "an expression",
     "the remainder is 'x % y'; GLSL's 'mod' is 'x - y * floor(x / y)'"},
    {"length", "(", "';'",
     "a length is 'length(v)' for a vector, and 'arrayLength(&a)' for an array"},
    {"", "(", "';'", "only a name can be called: WGSL has no methods"},
    {")", "", "'{'", kBraces},
    {"else", "", "'{'", kBraces},
    {":", "", "'{'", "the body of a case needs braces"},
    {"", "return", "'{'", kBraces},
    {"", "break", "'{'", kBraces},
    {"", "continue", "'{'", kBraces},
    {"", "discard", "'{'", kBraces},
};

// The WGSL spelling of a type of C, GLSL, HLSL, MSL or WGSL itself. Empty if it is none of theirs.
std::string_view WgslTypeFor(std::string_view name, Arena& arena) {
  struct Family {
    std::string_view scalar, vector, wgsl;
  };
  constexpr Family kFamilies[] = {{"float", "vec", "f32"},
                                  {"int", "ivec", "i32"},
                                  {"uint", "uvec", "u32"},
                                  {"bool", "bvec", "bool"},
                                  {"half", "f16vec", "f16"}};
  const bool sized = name.back() >= '2' && name.back() <= '4';
  const std::string_view stem = name.substr(0, name.size() - 1);
  const char size = name.back();
  for (const Family& family : kFamilies) {
    if (name == family.scalar) return family.wgsl;
    if (sized && (stem == family.scalar || stem == family.vector)) {
      return Format(arena, "vec{}<{}>", size, family.wgsl);
    }
  }
  if (sized && stem == "mat") return Format(arena, "mat{}x{}<f32>", size, size);
  return ast::FindPredeclared(name).denotes == ast::Denotes::kType ? name : "";
}

class Surroundings {
 public:
  Surroundings(const Token* token, std::string_view expected, const SourceMap::File& file)
      : token_(token), expected_(expected), file_(file) {}

  // The token so far from the unexpected one. It stops at a semicolon, as a batch may.
  const Token& At(int distance) const {
    const Token* token = token_;
    for (; distance < 0 && (token == token_ || token->kind != kSemicolon); ++distance) --token;
    for (; distance > 0 && token->kind != kSemicolon && token->kind != kEnd; --distance) ++token;
    return *token;
  }
  // Whether `Text` gives only the start of the token.
  bool IsCut(int distance) const {
    const Span span = At(distance).span;
    return span.end - span.begin > kLongestText;
  }
  std::string_view Text(int distance) const {
    const Span span = At(distance).span;
    const std::string_view rest = file_.text.substr(span.begin - file_.begin);
    size_t size = span.end - span.begin;
    if (IsCut(distance)) {
      for (size = kLongestText; (rest[size] & 0xC0) == 0x80;) --size;
    }
    return rest.substr(0, size);
  }

  const Habit* FindHabit() const {
    const auto matches = [](std::string_view pattern, std::string_view text) {
      return pattern.empty() || pattern == text;
    };
    for (const Habit& habit : kHabits) {
      if (matches(habit.before, Text(-1)) && matches(habit.found, Text(0)) &&
          matches(habit.expected, expected_)) {
        return &habit;
      }
    }
    return nullptr;
  }

  // Whether this token is in or just before a `::`, which WGSL takes for two colons.
  bool IsAtPath() const {
    for (int first = -1; first <= 1; ++first) {
      if (At(first).kind == kColon && At(first + 1).kind == kColon) return true;
    }
    return false;
  }

  // The habits whose cure takes in more than the token found.
  bool AdviseOnPhrase(Report report) const {
    const Span before = At(-1).span;
    if (Text(-1) == "elif" || Text(-1) == "elseif") {
      report.Note(At(0).span, "write 'else if'").Fix(before, "else if");
    } else if (Text(-1) == "let" && Text(0) == "mut") {
      report.Note(At(0).span, "a variable is declared with 'var'")
          .Fix({before.begin, At(0).span.end}, "var");
    } else if (expected_ == "a statement" && (Text(0) == "++" || Text(0) == "--") &&
               At(1).kind == kIdentifier && At(2).kind == kSemicolon && !IsCut(1)) {
      report.Note(At(0).span, kInExpression)
          .Fix({At(0).span.begin, At(1).span.end}, "{}{}", Text(1), Text(0));
    } else if (expected_ == "',' or '}'" &&
               (At(0).kind == kAt || (At(0).kind == kIdentifier && At(1).kind == kColon))) {
      report.Note(before, "members are separated by ','").Fix({before.end, before.end}, ",");
    } else {
      return false;
    }
    return true;
  }

  // `(float)x`
  bool AdviseOnCast(Report report, Arena& arena) const {
    if (At(-1).kind != kRightParen || At(-2).kind != kIdentifier || At(-3).kind != kLeftParen)
      return false;
    const std::string_view type = WgslTypeFor(Text(-2), arena);
    if (type.empty()) return false;
    report.Note(At(-2).span, "a conversion is a call: write '{}(...)'", type);
    // Only a name or a literal that ends its operand is sure to be all that is converted.
    const bool is_simple =
        (At(0).kind == kIdentifier || Text(0).find_first_of("0123456789") == 0) &&
        Text(1).find_first_of(".[(<:") != 0 && !IsCut(0);
    if (is_simple) report.Fix({At(-3).span.begin, At(0).span.end}, "{}({})", type, Text(0));
    return true;
  }

  // `int x`, of which the parser may have taken the type for a name.
  bool AdviseOnTypeFirst(Report report, Arena& arena) const {
    const int first = expected_ == "a declaration" ? 0 : -1;
    if (At(first).kind != kIdentifier || At(first + 1).kind != kIdentifier) return false;
    const Span both = {At(first).span.begin, At(first + 1).span.end};
    const std::string_view written = Text(first);
    const std::string_view name = Text(first + 1);
    if (IsCut(first) || IsCut(first + 1)) return false;  // The fix would rename it.
    std::string_view type = WgslTypeFor(written, arena);
    if (type.empty() && AdviseOnKeyword(first, report)) return true;
    if (type.empty()) type = written;

    if (At(first + 2).kind == kLeftParen && first == 0) {
      report.Note(both, "a function is declared as 'fn {}(...){}'", name,
                  written == "void" ? "" : Format(arena, " -> {}", type));
      return true;
    }
    const bool needs_keyword = first == 0 || expected_ == "an assignment or a call";
    if (!needs_keyword && !expected_.starts_with("':'") && !expected_.starts_with("'='"))
      return false;
    const char* keyword = !needs_keyword ? "" : first == 0 ? "var<private> " : "var ";
    const std::string_view declaration = Format(arena, "{}{}: {}", keyword, name, type);
    report.Note(both, "the type follows the name: write '{}'", declaration).Fix(both, declaration);
    return true;
  }

  bool AdviseOnKeyword(int distance, Report report) const {
    if (At(distance).kind != kIdentifier) return false;
    Speller speller(Text(distance));
    for (const std::string_view keyword : ast::kKeywordNames) speller.Consider(keyword);
    if (speller.best().empty()) return false;
    const Span span = At(distance).span;
    report.Note(span, "did you mean '{}'?", speller.best()).Fix(span, speller.best());
    return true;
  }

 private:
  static constexpr size_t kLongestText = 64;

  const Token* token_;
  std::string_view expected_;
  const SourceMap::File& file_;
};

Report ReportToken(const Surroundings& around, std::string_view expected,
                   Diagnostics& diagnostics) {
  const Token& token = around.At(0);
  const std::string_view text = around.Text(0);
  if (token.kind == kEnd) {
    return diagnostics.Error(token.span, "syntax", "expected {}, but the source ends", expected);
  }
  if (token.kind != kReserved) {
    const bool is_keyword = IsWord(token.kind) && token.kind > kUnderscore;
    return diagnostics.Error(token.span, "syntax", "expected {}, found {}'{}'", expected,
                             is_keyword ? "the keyword " : "", text);
  }
  return diagnostics.Error(token.span, "reserved-word",
                           text.starts_with("__")
                               ? "'{}' is reserved, as it starts with two underscores"
                               : "'{}' is a reserved word",
                           text);
}

}  // namespace

void ReportUnexpected(const Token* token, std::string_view expected, const SourceMap::File& file,
                      Arena& arena, Diagnostics& diagnostics) {
  if (token->kind == kCondition) {
    diagnostics.Error(token->span, "misplaced-attribute",
                      "expected {}; a condition cannot stand here", expected);
    return;
  }
  const Surroundings around(token, expected, file);
  Report report = ReportToken(around, expected, diagnostics);
  if (around.IsAtPath()) {
    report.Note(token->span, kWeslAdvice);
    return;
  }
  if (around.AdviseOnPhrase(report)) return;
  if (const Habit* habit = around.FindHabit()) {
    report.Note(token->span, "{}", habit->advice);
    if (habit->replacement != nullptr) report.Fix(token->span, habit->replacement);
    return;
  }
  if (around.AdviseOnCast(report, arena) || around.AdviseOnTypeFirst(report, arena)) return;
  if (expected == "a declaration") around.AdviseOnKeyword(0, report);
  if (expected == "an assignment or a call") around.AdviseOnKeyword(-1, report);
}

}  // namespace umber::reader
