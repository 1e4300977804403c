// SPDX-License-Identifier: Apache-2.0
//
// The resolved tree says where each expression and statement lies, and what may stand in its place.
// The change itself is made to the text.
#include "fuzzers/mutator.h"

#include <algorithm>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "fuzzers/patterns.h"
#include "src/api/program_data.h"
#include "src/ast/parts.h"

namespace umber::fuzz {
namespace {

// The expressions and statements of one function.
struct Sites {
  void Add(const ast::Expression* expression) {
    if (expression == nullptr) return;
    if (expression->type != nullptr && expression->type != ast::kVoidType) {
      expressions.push_back(expression);
    }
    if (const auto* constant = expression->If<ast::Constant>()) Add(constant->written);
    ForEachChild(*expression, [&](const ast::Expression* child) { Add(child); });
  }

  void Add(const ast::Statement* statement) {
    if (const auto* block = statement->If<ast::Block>()) {
      statements.insert(statements.end(), block->statements.begin(), block->statements.end());
    }
    ForEachPart(*statement, [&](const auto* part) { Add(part); });
  }

  std::vector<const ast::Expression*> expressions;
  std::vector<const ast::Statement*> statements;
};

class Mutator {
 public:
  Mutator(std::string_view source, Random& random) : source_(source), random_(random) {}

  std::string ChangeExpression(const std::vector<const ast::Expression*>& expressions,
                               Dialect dialect) {
    const ast::Expression* old = random_.Pick(expressions);
    // One that comes earlier is more likely to be in scope. Any other tests the type rules.
    const bool any_type = random_.OneIn(8);
    std::vector<const ast::Expression*> others = {old};
    for (const ast::Expression* other : expressions) {
      if (other->span.end <= old->span.end && (any_type || other->type == old->type)) {
        others.push_back(other);
      }
    }
    const Patterns patterns = dialect == Dialect::kWgpu && random_.OneIn(3)
                                  ? NativePatterns(*old)
                                  : ExpressionPatterns(*old, random_.OneIn(3));
    const auto enclosed = [](const std::string& text) { return "(" + text + ")"; };
    const std::pair<std::string, std::string> parts = absl::StrSplit(
        absl::StrReplaceAll(random_.Pick(patterns),
                            {{"$", enclosed(TextOf(old->span))},
                             {"#", enclosed(TextOf(random_.Pick(others)->span))},
                             {"?", FormatString("{}", old->type)},
                             {"`", NewName()},
                             {"'", absl::StrCat("@group(1) @binding(", random_.Below(16), ")")}}),
        absl::MaxSplits('\n', 1));
    return absl::StrCat(Replace(old->span, enclosed(parts.first)), "\n", parts.second);
  }

  std::string ChangeStatement(const std::vector<const ast::Statement*>& statements) {
    const uint32_t index = random_.Below(statements.size());
    const Span old = WithSemicolon(statements[index]->span);
    const Span other = WithSemicolon(statements[random_.Below(index + 1)]->span);
    return Replace(old, absl::StrReplaceAll(random_.Pick(StatementPatterns()),
                                            {{"$", TextOf(old)},
                                             {"#", absl::StrCat("{ ", TextOf(other), " }")},
                                             {"`", NewName()}}));
  }

  // Puts `text` before one of the statements.
  std::string Insert(const std::vector<const ast::Statement*>& statements, std::string_view text) {
    const uint32_t at = random_.Pick(statements)->span.begin;
    return Replace({at, at}, text);
  }

  // Renames the module's declarations, and all else of the same spelling.
  std::string Renamed(const ast::Module& module) {
    const std::string suffix = NewName();
    std::string text(source_);
    std::vector<Span> words = Words();
    std::ranges::reverse(words);
    for (const Span word : words) {
      if (std::ranges::count(module.declarations, TextOf(word), &ast::Declaration::name) != 0) {
        text.insert(word.end, suffix);
      }
    }
    return text;
  }

  // A block that does what `function` does, with zeros for arguments.
  std::string Inlined(const ast::Function& function) const {
    std::string text = "{ ";
    for (const ast::Variable* parameter : function.parameters) {
      absl::StrAppend(&text, "var ", TextOf(parameter->span), ": ",
                      FormatString("{}", parameter->type), "; ");
    }
    return absl::StrCat(
        text, absl::StrReplaceAll(TextOf(function.body->span), {{"return ", "_ = "}}), " }");
  }

  std::string ChangeWord() {
    const std::vector<Span> words = Words();
    if (words.empty()) return std::string(source_);
    for (int attempt = 0; attempt < 4; ++attempt) {
      const Span word = random_.Pick(words);
      const std::vector<std::string> like = WordsLike(TextOf(word));
      if (like.empty()) continue;
      // A type is usually spelled in several places, which must agree.
      return random_.OneIn(3)
                 ? absl::StrReplaceAll(std::string(source_), {{TextOf(word), random_.Pick(like)}})
                 : Replace(word, random_.Pick(like));
    }
    const Span word = random_.Pick(words);
    return Replace(word, TextOf(random_.Pick(words)));
  }

 private:
  std::string NewName() { return absl::StrCat("n", random_.Below(1000)); }

  std::string TextOf(Span span) const {
    return std::string(source_.substr(span.begin, span.end - span.begin));
  }

  std::string Replace(Span span, std::string_view text) const {
    return std::string(source_).replace(span.begin, span.end - span.begin, text);
  }

  Span WithSemicolon(Span span) const {
    return {span.begin, span.end + (source_.substr(span.end).starts_with(';') ? 1 : 0)};
  }

  // Those outside line comments.
  std::vector<Span> Words() const {
    std::vector<Span> words;
    for (size_t at = 0; at < source_.size(); ++at) {
      if (source_.substr(at).starts_with("//"))
        at = std::min(source_.find('\n', at), source_.size());
      const size_t begin = at;
      while (at < source_.size() && (absl::ascii_isalnum(source_[at]) || source_[at] == '_')) ++at;
      if (at != begin) words.push_back({static_cast<uint32_t>(begin), static_cast<uint32_t>(at)});
    }
    return words;
  }

  std::string_view source_;
  Random& random_;
};

Program ParseIn(Dialect dialect, std::string_view source) {
  return Program::Parse(source, {.allowed_extensions = ExtensionSet::All(), .dialect = dialect});
}

// Null if the program has no function with a statement.
const ast::Function* AnyFunction(const Program& program, Random& random) {
  if (!program.ok()) return nullptr;
  std::vector<const ast::Function*> functions;
  for (const ast::Declaration* declaration : ProgramAccess::ModuleOf(program).declarations) {
    if (declaration->kind != ast::DeclarationKind::kFunction) continue;
    const auto& function = declaration->As<ast::Function>();
    if (!function.body->statements.empty()) functions.push_back(&function);
  }
  return functions.empty() ? nullptr : random.Pick(functions);
}

// Directives must come first, but for the line that seeds the options.
std::string WithDirectivesFirst(const std::string& source) {
  std::string head;
  std::string rest;
  for (const absl::string_view line : absl::StrSplit(source, '\n')) {
    const bool is_directive = absl::StartsWith(line, "enable ") ||
                              absl::StartsWith(line, "requires ") ||
                              absl::StartsWith(line, "diagnostic(");
    absl::StrAppend(head.empty() || is_directive ? &head : &rest, line, "\n");
  }
  return head + rest;
}

}  // namespace

std::string Mutate(std::string_view source, Dialect dialect, Random& random) {
  Mutator mutator(source, random);
  if (random.OneIn(4)) return mutator.ChangeWord();
  const Program program = ParseIn(dialect, source);
  const ast::Function* function = AnyFunction(program, random);
  if (function == nullptr) return mutator.ChangeWord();
  Sites sites;
  sites.Add(function->body);
  return sites.expressions.empty() || random.OneIn(3)
             ? mutator.ChangeStatement(sites.statements)
             : mutator.ChangeExpression(sites.expressions, dialect);
}

std::string Graft(std::string_view source, std::string_view donor, Dialect dialect,
                  Random& random) {
  const Program program = ParseIn(dialect, source);
  const Program original = ParseIn(dialect, donor);
  const ast::Function* function = AnyFunction(program, random);
  if (function == nullptr || !original.ok()) return std::string(source);
  const std::string renamed =
      absl::StrReplaceAll(Mutator(donor, random).Renamed(ProgramAccess::ModuleOf(original)),
                          {{"@group(0)", absl::StrCat("@group(", 1 + random.Below(3), ")")}});
  const Program other = ParseIn(dialect, renamed);
  const ast::Function* grafted = AnyFunction(other, random);
  if (grafted == nullptr) return std::string(source);

  Sites sites;
  sites.Add(function->body);
  const std::string block = Mutator(renamed, random).Inlined(*grafted);
  const std::string changed = Mutator(source, random).Insert(sites.statements, block);
  return WithDirectivesFirst(
      absl::StrCat(source.starts_with("//") ? "" : "\n", changed, "\n", renamed));
}

}  // namespace umber::fuzz
