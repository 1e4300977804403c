// SPDX-License-Identifier: Apache-2.0
//
// Matches the section names of .editorconfig against paths, in place of the library's ec_glob.c.
// That one hands text from a user's checkout to PCRE2, which every package would then have to hold
// and keep patched.
//
// It follows every way of matching at once, as the set of places in the path that the pattern has
// reached so far. So no pattern makes it backtrack.
#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

namespace {

using Places = std::vector<bool>;  // One for each offset in the path, and one for its end.
constexpr size_t kNone = std::string_view::npos;

// The offset of the first `wanted` that is neither escaped nor within braces.
size_t FindOutsideBraces(std::string_view text, char wanted) {
  size_t depth = 0;
  for (size_t i = 0; i < text.size(); i += text[i] == '\\' ? 2 : 1) {
    if (depth == 0 && text[i] == wanted) return i;
    if (text[i] == '{') ++depth;
    if (text[i] == '}' && depth > 0) --depth;
  }
  return kNone;
}

bool ReadInteger(std::string_view text, int64_t& number) {
  if (text.starts_with('+')) text.remove_prefix(1);
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size();
}

// Takes one character, or a backslash and the one that it escapes.
unsigned char TakeCharacter(std::string_view& text) {
  if (text.size() > 1 && text[0] == '\\') text.remove_prefix(1);
  const char character = text[0];
  text.remove_prefix(1);
  return static_cast<unsigned char>(character);
}

// `set` is the inside of brackets, such as "a-z_" or "!0-9".
bool IsInSet(std::string_view set, unsigned char character) {
  const bool is_negated = set.starts_with('!');
  if (is_negated) set.remove_prefix(1);
  while (!set.empty()) {
    const unsigned char first = TakeCharacter(set);
    unsigned char last = first;
    if (set.size() > 1 && set[0] == '-') {
      set.remove_prefix(1);
      last = TakeCharacter(set);
    }
    if (character >= first && character <= last) return !is_negated;
  }
  return is_negated;
}

void Join(Places& places, const Places& more) {
  for (size_t i = 0; i < places.size(); ++i) places[i] = places[i] || more[i];
}

// Each function takes the places where a part of the pattern may start, and gives where it may end.
class Matcher {
 public:
  explicit Matcher(std::string_view path) : path_(path) {}

  Places Sequence(std::string_view pattern, Places places) const {
    while (!pattern.empty()) {
      if (pattern.starts_with("/**/")) {
        pattern.remove_prefix(4);
        places = Sequence("/", places);
        Join(places, Sequence("**/", places));
      } else if (pattern.starts_with('*')) {
        const bool crosses_folders = pattern.starts_with("**");
        pattern.remove_prefix(crosses_folders ? 2 : 1);
        for (size_t i = 0; i < path_.size(); ++i) {
          if (places[i] && (crosses_folders || path_[i] != '/')) places[i + 1] = true;
        }
      } else if (pattern.starts_with('?')) {
        pattern.remove_prefix(1);
        places = One(places, [](unsigned char found) { return found != '/'; });
      } else if (!TakeSet(pattern, places) && !TakeBraces(pattern, places)) {
        const unsigned char wanted = TakeCharacter(pattern);
        places = One(places, [&](unsigned char found) { return found == wanted; });
      }
    }
    return places;
  }

 private:
  template <typename Test>
  Places One(const Places& starts, Test accepts) const {
    Places ends(starts.size());
    for (size_t i = 0; i < path_.size(); ++i) {
      ends[i + 1] = starts[i] && accepts(static_cast<unsigned char>(path_[i]));
    }
    return ends;
  }

  // Brackets that never close, or that hold a slash, are plain text.
  bool TakeSet(std::string_view& pattern, Places& places) const {
    if (pattern[0] != '[') return false;
    size_t end = 1;
    while (end < pattern.size() && pattern[end] != ']') end += pattern[end] == '\\' ? 2 : 1;
    const std::string_view set = pattern.substr(1, end - 1);
    if (end >= pattern.size() || set.find('/') != kNone) return false;
    places = One(places, [&](unsigned char found) { return IsInSet(set, found); });
    pattern.remove_prefix(end + 1);
    return true;
  }

  // {a,b} or {1..9}. Other braces are plain text.
  bool TakeBraces(std::string_view& pattern, Places& places) const {
    const size_t size = pattern[0] == '{' ? FindOutsideBraces(pattern.substr(1), '}') : kNone;
    if (size == kNone) return false;
    const std::string_view inside = pattern.substr(1, size);
    const size_t dots = inside.find("..");
    int64_t least = 0;
    int64_t most = 0;
    if (FindOutsideBraces(inside, ',') != kNone) {
      places = Choices(inside, places);
    } else if (dots != kNone && ReadInteger(inside.substr(0, dots), least) &&
               ReadInteger(inside.substr(dots + 2), most)) {
      places = Integers(least, most, places);
    } else {
      return false;
    }
    pattern.remove_prefix(size + 2);
    return true;
  }

  Places Choices(std::string_view choices, const Places& starts) const {
    Places ends(starts.size());
    for (size_t comma = 0; comma != kNone; choices.remove_prefix(comma + 1)) {
      comma = FindOutsideBraces(choices, ',');
      Join(ends, Sequence(choices.substr(0, comma), starts));
    }
    return ends;
  }

  Places Integers(int64_t least, int64_t most, const Places& starts) const {
    constexpr size_t kLongest = 20;
    Places ends(starts.size());
    for (size_t start = 0; start < path_.size(); ++start) {
      if (!starts[start]) continue;
      // No number has a leading zero.
      const size_t longest = std::min(path_[start] == '0' ? 1 : kLongest, path_.size() - start);
      for (size_t size = 1; size <= longest; ++size) {
        int64_t number = 0;
        if (!ReadInteger(path_.substr(start, size), number)) continue;
        if (number >= least && number <= most) ends[start + size] = true;
      }
    }
    return ends;
  }

  std::string_view path_;
};

}  // namespace

// The library escapes these in the names of folders.
extern "C" const char ec_special_chars[] = "\\*?[]{},";

// Returns 0 for a match.
extern "C" int ec_glob(const char* pattern, const char* path) {
  const std::string_view text = path;
  Places start(text.size() + 1);
  start[0] = true;
  return Matcher(text).Sequence(pattern, std::move(start)).back() ? 0 : 1;
}
