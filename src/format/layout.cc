// SPDX-License-Identifier: Apache-2.0

#include "src/format/layout.h"

#include <algorithm>
#include <utility>

#include "src/format/spacing.h"

namespace umber::format {
namespace {

// Each function lays out tokens from `at_` on, and leaves `at_` after them.
class Layout {
 public:
  explicit Layout(const Tokens& tokens)
      : tokens_(tokens.tokens), comments_(tokens.comments), alignments_(FindAlignments(tokens_)) {}

  std::vector<Item> Run() {
    items_.reserve(tokens_.size() * 2);
    Begin(/*aligns=*/true);
    Statements(tokens_.size() - 1);
    LastComments();
    End();
    return std::move(items_);
  }

 private:
  const Token& token() const { return tokens_[at_]; }
  // The next token that is not inside this one's brackets.
  size_t After(size_t i) const {
    return (tokens_[i].kind == Class::kOpen ? std::max<size_t>(tokens_[i].partner, i) : i) + 1;
  }
  // The first token outside brackets that passes `test`, or else `end`.
  size_t Find(size_t end, auto test) const {
    size_t i = at_;
    while (i < end && !test(tokens_[i])) i = After(i);
    return std::min(i, end);
  }
  size_t FindText(size_t end, std::string_view text) const {
    return Find(end, [&](const Token& each) { return each.Is(text); });
  }
  bool HasComments(size_t i) const {
    return tokens_[i].comments_end != tokens_[i - 1].comments_end;
  }
  When Keeping(When otherwise) const { return token().starts_line ? When::kAlways : otherwise; }

  void Begin(bool aligns = false) { items_.push_back({.kind = Item::kBegin, .aligns = aligns}); }
  void End() { items_.push_back({.kind = Item::kEnd}); }

  const Word& NextWord() const {
    if (comment_ < token().comments_end) return comments_[comment_];
    return token();
  }
  // No blank line is kept at the start of brackets.
  bool FollowsBlankLine(const Word& word) const { return word.line_breaks > 1 && !follows_open_; }

  void Comment() {
    const Word& comment = comments_[comment_++];
    Item item = {.kind = Item::kComment, .text = comment.text};
    item.after_blank = FollowsBlankLine(comment);
    item.starts_line = comment.line_breaks != 0;
    item.ends_line = NextWord().line_breaks != 0;
    // The author may have lined up the comments at the ends of lines.
    item.spaces = item.ends_line ? std::max(comment.spaces, 1U) : follows_open_ ? 0 : 1;
    items_.push_back(item);
    follows_open_ = false;
    follows_comment_ = true;
  }

  // Those that end the line of the token before.
  void TrailingComments() {
    if (at_ == 0 || !token().starts_line) return;
    while (comment_ < token().comments_end && comments_[comment_].line_breaks == 0) Comment();
  }

  // Those before a closing bracket belong inside it.
  void LastComments() {
    while (comment_ < token().comments_end) {
      if (comments_[comment_].line_breaks != 0) Break(When::kAlways, true, 0);
      Comment();
    }
  }

  void Break(When when, bool indents, uint32_t spaces = 1) {
    TrailingComments();
    if (rigid_ != 0) when = When::kNever;
    items_.push_back({.kind = Item::kBreak, .when = when, .indents = indents, .spaces = spaces});
    follows_break_ = true;
  }

  void Take() {
    while (comment_ < token().comments_end) Comment();
    Item item = {.text = token().text};
    item.after_blank = FollowsBlankLine(token()) && token().kind != Class::kClose;
    if (follows_comment_) {
      item.spaces = token().kind == Class::kClose || token().Is(",") || token().Is(";") ? 0 : 1;
    } else if (!follows_break_ && at_ != 0) {
      item.spaces = WantsSpace(tokens_[at_ - 1], token()) ? std::max(alignments_[at_], 1U) : 0;
    }
    depth_ += token().kind == Class::kOpen ? 1 : 0;
    depth_ -= token().kind == Class::kClose ? 1 : 0;
    items_.push_back(item);
    follows_open_ = token().kind == Class::kOpen;
    follows_break_ = follows_comment_ = false;
    ++at_;
  }

  // Declarations and statements.

  void Statements(size_t end) {
    while (at_ < end) {
      const bool follows_block = at_ != 0 && tokens_[at_ - 1].Is("}");
      const bool is_else =
          token().Is("@") && (tokens_[at_ + 1].Is("else") || tokens_[at_ + 1].Is("elif"));
      const bool may_join = follows_block && (is_else || token().Is(";"));
      Break(may_join ? Keeping(When::kNever) : When::kAlways, true, token().Is(";") ? 0 : 1);
      Statement(end);
    }
  }

  void Attribute() {
    Take();
    if (token().Is("!")) Take();
    const bool has_arguments = !token().Is("else") && tokens_[at_ + 1].Is("(");
    Take();
    if (has_arguments)
      Brackets(/*is_rigid=*/!tokens_[at_ - 1].Is("if") && !tokens_[at_ - 1].Is("elif"));
  }

  void Attributes() {
    while (token().Is("@")) {
      Attribute();
      if (token().Is(";") || token().Is("{")) return;
      const When otherwise = token().Is("import") ? When::kItHelps : When::kNever;
      Break(token().Is("fn") ? When::kAlways : Keeping(otherwise), false);
    }
  }

  void Statement(size_t end) {
    Begin();
    Attributes();
    const bool is_import = token().Is("import") || tokens_[at_ + 1].Is("import");
    if (is_import && !token().Is(";") && !token().Is("{")) {
      Operand(FindText(end, ";"));
      Take();
      return End();
    }
    for (;;) {
      const size_t stop = Find(end, [](const Token& each) { return each.Is(";") || each.Is("{"); });
      const bool is_struct = stop >= at_ + 2 && tokens_[stop - 2].Is("struct");
      const bool has_header = stop != at_ || (at_ != 0 && tokens_[at_ - 1].ends_attribute);
      Clause(stop);
      if (at_ == end) break;
      if (token().Is(";")) {
        Take();
        break;
      }
      if (has_header) Break(When::kWrapped, false);
      is_struct ? List(/*is_struct=*/true) : Block();
      if (!token().Is("else")) break;
      Break(When::kNever, false);
    }
    End();
  }

  void Block() {
    const size_t close = token().partner;
    Take();
    Begin();
    // One simple statement may stay on the line of its braces.
    const bool is_short = at_ < close && FindText(close, ";") + 1 == close &&
                          FindText(close, "{") == close && !token().starts_line &&
                          !tokens_[close].starts_line;
    const bool is_empty = at_ == close && !(HasComments(close) && token().starts_line);
    if (is_short) {
      Break(When::kGroupIsLong, true);
      Statement(close);
    }
    Statements(close);
    LastComments();
    if (!is_empty) Break(is_short ? When::kGroupIsLong : When::kAlways, false);
    End();
    Take();
  }

  // Expressions, and all else that stands between semicolons and braces.

  void Clause(size_t end) {
    const size_t assign = Find(end, [](const Token& each) { return each.kind == Class::kAssign; });
    if (assign == end) return Declaration(end);
    Begin();
    ++rigid_;
    Operand(assign + 1);
    --rigid_;
    Break(Keeping(When::kItHelps), true);
    Chain(end, /*aligns=*/true);
    End();
  }

  // A variable with no initializer may go on after its colon.
  void Declaration(size_t end) {
    const size_t colon = FindText(end, ":");
    if (colon == end || !token().Is("var")) return Chain(end);
    Begin();
    Operand(colon + 1);
    Break(Keeping(When::kItHelps), true);
    Operand(end);
    End();
  }

  // Operands, with the loosest of the operators or the commas between them.
  void Chain(size_t end, bool aligns = false) {
    constexpr uint8_t kNone = UINT8_MAX;
    const auto rank = [](const Token& each) -> uint8_t {
      return each.kind == Class::kBinary ? each.precedence : each.Is(",") ? 0 : kNone;
    };
    uint8_t loosest = kNone;
    for (size_t i = at_; i < end; i = After(i)) loosest = std::min(loosest, rank(tokens_[i]));
    if (loosest == kNone) return Operand(end);
    // An operator starts the new line, unless comments follow the operators of this chain.
    bool may_trail = false;
    for (size_t i = at_; i < end; i = After(i)) {
      may_trail |= rank(tokens_[i]) == loosest && tokens_[i + 1].starts_line && HasComments(i + 1);
    }
    Begin(aligns);
    for (;;) {
      Chain(Find(end, [&](const Token& each) { return rank(each) == loosest; }));
      if (at_ >= end) break;
      const bool breaks_after = tokens_[at_ + 1].starts_line;
      if (token().Is(",") || (breaks_after && may_trail && !token().starts_line)) {
        Take();
        if (at_ < end) Break(Keeping(When::kNextIsLong), true);
      } else {
        Break(breaks_after ? When::kAlways : Keeping(When::kNextIsLong), true);
        if (rigid_ == 0) items_.back().operator_depth = depth_ + 1;
        Take();
      }
    }
    End();
  }

  void Operand(size_t end) {
    while (at_ < end) {
      if (token().Is("@")) {
        Attribute();
      } else if (token().kind != Class::kOpen) {
        Take();
      } else if (token().Is("{") || (token().Is("(") && FollowsCallee())) {
        List(/*is_struct=*/false);
      } else {
        Brackets(/*is_rigid=*/token().Is("<"));
      }
    }
  }

  bool FollowsCallee() const {
    if (at_ == 0) return false;
    const Token& before = tokens_[at_ - 1];
    if (before.ends_attribute || before.Is("diagnostic")) return false;
    return before.kind == Class::kName || (before.kind == Class::kClose && before.Is(">"));
  }

  // Brackets that take no trailing comma. No line is broken inside rigid ones.
  void Brackets(bool is_rigid) {
    const size_t close = token().partner;
    rigid_ += is_rigid ? 1 : 0;
    Take();
    Begin();
    const bool is_spread = token().starts_line;
    if (is_spread) Break(When::kAlways, true, 0);
    // The header of a `for` has three clauses.
    for (size_t stop = FindText(close, ";"); stop < close; stop = FindText(close, ";")) {
      Clause(stop);
      Take();
      if (at_ < close && !token().Is(";")) Break(Keeping(When::kGroupIsLong), true);
    }
    if (Find(close, [](const Token& each) { return each.kind == Class::kAssign; }) < close) {
      Clause(close);
    } else {
      Chain(close, is_spread);
    }
    if (is_spread) {
      LastComments();
      Break(When::kAlways, false, 0);
    }
    End();
    Take();
    rigid_ -= is_rigid ? 1 : 0;
  }

  // Lists of arguments, parameters, members and imports.

  struct Shape {
    bool has_breaks = false;  // Between its items.
    bool is_numbers = true;   // Each item is a number, or a call or a fraction of numbers.
    uint32_t least_spaces = UINT32_MAX;  // Before the items that start lines.
  };

  Shape ShapeOf(size_t close) const {
    Shape shape;
    for (size_t i = at_; i < close; i = After(i)) {
      if ((i != at_ && !tokens_[i - 1].Is(",")) || !tokens_[i].starts_line) continue;
      shape.has_breaks |= i != at_;
      if (tokens_[i].line_breaks != 0)
        shape.least_spaces = std::min(shape.least_spaces, tokens_[i].spaces);
    }
    for (size_t i = at_; i < close && shape.is_numbers; ++i) {
      if (tokens_[i].kind != Class::kName) continue;
      if (tokens_[i + 1].kind == Class::kOpen && tokens_[i + 1].Is("<")) i = tokens_[i + 1].partner;
      shape.is_numbers = tokens_[i + 1].Is("(");
    }
    return shape;
  }

  // In `f(g(`, with the line broken after it, the one argument can share the lines of `f`.
  bool HugsItsArgument(size_t close) const {
    const Token& last = tokens_[close - 1];
    return !token().starts_line && last.Is(")") && !HasComments(close) &&
           FindText(close, ",") == close && FindText(close, "(") == last.partner &&
           tokens_[last.partner + 1].starts_line;
  }

  void List(bool is_struct) {
    const size_t close = token().partner;
    if (close == at_ + 1 || rigid_ != 0) return Brackets(/*is_rigid=*/false);
    Take();
    if (HugsItsArgument(close)) {
      Chain(close);
      return Take();
    }
    const Shape shape = ShapeOf(close);
    const bool keeps_rows =
        is_struct || token().starts_line || (shape.has_breaks && shape.is_numbers);
    const bool was_in_table =
        std::exchange(in_table_, shape.is_numbers && (keeps_rows || in_table_));
    const When outer = keeps_rows ? When::kAlways : When::kGroupIsLong;
    Begin();
    for (bool is_first = true; at_ < close; is_first = false) {
      When when = keeps_rows ? Keeping(When::kNextIsLong) : When::kGroupIsLong;
      if (!keeps_rows && shape.is_numbers) when = When::kNextIsLong;
      const uint32_t least = is_first ? 0 : 1;
      const bool keeps_spaces = in_table_ && !token().starts_line && !HasComments(at_);
      Break(is_first || is_struct ? outer : when, true,
            keeps_spaces ? std::max(token().spaces, least) : least);
      // A number may stand a little to the right, under the digits of a longer one.
      const uint32_t padding = token().spaces - shape.least_spaces;
      const bool is_number = token().kind == Class::kLiteral || token().kind == Class::kPrefix;
      const bool pads =
          in_table_ && keeps_rows && is_number && token().line_breaks != 0 && padding < 4;
      const size_t first_item = items_.size();
      Begin();
      Attributes();
      Chain(FindText(close, ","));
      End();
      if (pads) Pad(first_item, padding);
      if (at_ < close) Take();
    }
    if (!tokens_[close - 1].Is(",")) items_.push_back({.kind = Item::kTrailingComma});
    LastComments();
    Break(outer, false, 0);
    End();
    Take();
    in_table_ = was_in_table;
  }

  void Pad(size_t from, uint32_t padding) {
    while (items_[from].kind != Item::kText) ++from;
    items_[from].padding = padding;
  }

  const std::vector<Token>& tokens_;
  const std::vector<Word>& comments_;
  const std::vector<uint32_t> alignments_;
  std::vector<Item> items_;
  size_t at_ = 0;
  size_t comment_ = 0;  // The first that is not laid out yet.
  uint32_t depth_ = 0;  // How many brackets are open.
  uint32_t rigid_ = 0;  // How many rigid brackets are open.
  bool in_table_ = false;
  bool follows_open_ = false;
  bool follows_break_ = false;
  bool follows_comment_ = false;
};

}  // namespace

std::vector<Item> LayOut(const Tokens& tokens) { return Layout(tokens).Run(); }

}  // namespace umber::format
