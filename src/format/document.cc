// SPDX-License-Identifier: Apache-2.0

#include "src/format/document.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "src/format/tokens.h"

namespace umber::format {
namespace {

std::string_view FirstLineEnd(std::string_view source) {
  const size_t at = source.find_first_of("\r\n");
  if (at == std::string_view::npos) return "\n";
  return source.substr(at, source.substr(at).starts_with("\r\n") ? 2 : 1);
}

bool EndsLine(const Item& item) {
  return item.when == When::kAlways || item.starts_line || item.ends_line;
}

class Printer {
 public:
  Printer(std::vector<Item>& items, std::string_view source, const FormatStyle& style)
      : items_(items), source_(source), style_(style), line_end_(FirstLineEnd(source)) {}

  std::string Run() {
    LinkEnds();
    Measure();
    for (size_t i = 0; i < items_.size(); ++i) {
      const Item& item = items_[i];
      switch (item.kind) {
        case Item::kText: Write(item); break;
        case Item::kComment: WriteComment(item); break;
        case Item::kBreak: Break(i); break;
        case Item::kTrailingComma:
          if (groups_.back().is_long) Write({.text = ","});
          break;
        case Item::kBegin: Begin(i); break;
        case Item::kEnd: groups_.pop_back(); break;
      }
    }
    if (off_) {
      Restore(source_.size());
    } else if (!out_.empty()) {
      out_ += line_end_;
    }
    return std::move(out_);
  }

 private:
  struct Group {
    uint32_t level;
    uint32_t inner_level;
    bool is_long;
    size_t last_break;  // The index of its latest break, or else of its beginning.
  };
  // What is known of the items from one index on.
  struct Ahead {
    size_t width = 0;        // Of all of them, on one line.
    size_t next_chance = 0;  // The index of the first at which the line may end.
    size_t next_end = 0;     // The index of the first at which it must.
  };

  void LinkEnds() {
    std::vector<std::pair<Item*, Item*>> open;  // Each group, and its last break.
    for (uint32_t i = 0; i < items_.size(); ++i) {
      Item& item = items_[i];
      if (item.kind == Item::kBegin) open.emplace_back(&item, &item);
      if (item.kind == Item::kBreak) std::exchange(open.back().second, &item)->end = i;
      if (item.kind != Item::kEnd) continue;
      open.back().first->end = open.back().second->end = i;
      open.pop_back();
    }
  }

  void Measure() {
    ahead_.assign(items_.size() + 1, {0, items_.size(), items_.size()});
    for (size_t i = items_.size(); i-- > 0;) {
      const Item& item = items_[i];
      Ahead& ahead = ahead_[i] = ahead_[i + 1];
      ahead.width += item.spaces + WidthOf(item.text);
      const bool is_choice = item.when != When::kNever && item.when != When::kWrapped;
      if (is_choice || EndsLine(item) || item.kind == Item::kTrailingComma) ahead.next_chance = i;
      if (EndsLine(item)) ahead.next_end = i;
    }
  }

  // Whether the items from `first` to `last` fit after `column`, with all that must follow them on
  // their line. Nothing counts past a place where the line must end.
  bool Fits(size_t column, size_t first, size_t last) const {
    const size_t stop = std::min(ahead_[last].next_chance, ahead_[first].next_end);
    const bool has_comma = stop < items_.size() && items_[stop].kind == Item::kTrailingComma;
    return column + ahead_[first].width - ahead_[stop].width + (has_comma ? 1 : 0) <= style_.width;
  }
  bool MustBreak(size_t first, size_t last) const { return ahead_[first].next_end < last; }
  size_t Column() const {
    return next_level_ ? size_t{*next_level_} * style_.indent : column_ + spaces_;
  }

  void Begin(size_t i) {
    const Item& item = items_[i];
    const uint32_t level = next_level_.value_or(level_);
    groups_.push_back({level, item.aligns && next_level_ ? level : level + 1,
                       std::exchange(has_wrapped_header_, false) || MustBreak(i, item.end) ||
                           !Fits(Column(), i, item.end),
                       i});
  }

  // Whether an operand of the operator at this break is itself broken at an operator. With the line
  // ending only at the tighter one, `a + b` and `* c` would read as a sum that is then multiplied.
  bool HasWrappedOperand(size_t i) const {
    const auto is_beside = [&](size_t other) {
      return items_[other].operator_depth == items_[i].operator_depth;
    };
    return items_[i].operator_depth != 0 &&
           ((last_taken_ > groups_.back().last_break && is_beside(last_taken_)) ||
            (MustBreak(i, items_[i].end) && is_beside(ahead_[i].next_end)));
  }

  bool IsTaken(size_t i, uint32_t level) const {
    const Item& item = items_[i];
    switch (item.when) {
      case When::kNever: return false;
      case When::kAlways: return true;
      case When::kGroupIsLong: return groups_.back().is_long;
      case When::kNextIsLong: return !Fits(Column(), i, item.end) || HasWrappedOperand(i);
      case When::kItHelps:
        if (!Fits(Column(), i, i + 1)) return true;
        return !MustBreak(i, item.end) && !Fits(Column(), i, item.end) &&
               Fits(size_t{level} * style_.indent, i + 1, item.end);
      case When::kWrapped: return level_ != groups_.back().level;
    }
    return false;
  }

  void Break(size_t i) {
    const Item& item = items_[i];
    const uint32_t level = item.indents ? groups_.back().inner_level : groups_.back().level;
    if (next_level_ || IsTaken(i, level)) {
      next_level_ = level;
      last_taken_ = i;
      has_wrapped_header_ = item.when == When::kWrapped;
    } else {
      spaces_ = item.spaces;
      declined_level_ = level;
    }
    groups_.back().last_break = i;
  }

  void Write(const Item& item) {
    if (next_level_) {
      level_ = *std::exchange(next_level_, std::nullopt);
      if (!out_.empty()) out_.append(line_end_).append(item.after_blank ? line_end_ : "");
      column_ = size_t{level_} * style_.indent;
      out_.append(style_.tabs ? level_ : column_, style_.tabs ? '\t' : ' ');
      spaces_ = item.padding;
    } else {
      spaces_ = std::max(spaces_, item.spaces);
    }
    out_.append(spaces_, ' ').append(item.text);
    column_ += std::exchange(spaces_, 0) + WidthOf(item.text);
    declined_level_.reset();
  }

  void WriteComment(const Item& item) {
    const uint32_t level = declined_level_.value_or(groups_.back().inner_level);
    if (item.starts_line && !next_level_) next_level_ = level;
    const uint32_t level_after = next_level_.value_or(level);
    Write(item);
    if (item.ends_line) next_level_ = level_after;

    const size_t end = static_cast<size_t>(item.text.data() - source_.data()) + item.text.size();
    const Switch to = SwitchOf(item.text);
    if (to == Switch::kOff && !off_) off_ = {out_.size(), end};
    if (to == Switch::kOn && off_) Restore(end);
  }

  // Puts back the author's text, from where the formatter was turned off.
  void Restore(size_t end) {
    const auto [written, begin] = *std::exchange(off_, std::nullopt);
    out_.resize(written);
    out_ += source_.substr(begin, end - begin);
  }

  std::vector<Item>& items_;
  const std::string_view source_;
  const FormatStyle& style_;
  const std::string_view line_end_;
  std::vector<Ahead> ahead_;
  std::vector<Group> groups_;
  std::string out_;
  bool has_wrapped_header_ = false;  // The next group is a body, which then takes lines of its own.
  size_t column_ = 0;
  size_t last_taken_ = 0;                   // The index of the latest break that ended a line.
  uint32_t level_ = 0;                      // Of the current line.
  uint32_t spaces_ = 0;                     // Owed before the next text.
  std::optional<uint32_t> next_level_ = 0;  // Set if the next text starts a line.
  std::optional<uint32_t> declined_level_;  // Of a break since the last text that was not taken.
  std::optional<std::pair<size_t, size_t>> off_;  // Offsets in the output and in the source.
};

}  // namespace

size_t WidthOf(std::string_view text) {
  return static_cast<size_t>(
      std::ranges::count_if(text, [](char c) { return (c & 0xC0) != 0x80; }));
}

std::string Print(std::vector<Item>& items, std::string_view source, const FormatStyle& style) {
  return Printer(items, source, style).Run();
}

}  // namespace umber::format
