// SPDX-License-Identifier: Apache-2.0
#include <algorithm>
#include <charconv>

#include "test/file_test/file_case.h"

namespace umber::test {
namespace {

constexpr std::string_view kMarker = "//!";

std::string_view Trim(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

// Removes and returns what comes before `separator`, and drops that too.
std::string_view TakeUntil(std::string_view& text, std::string_view separator) {
  const std::string_view head = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(head.size() + separator.size(), text.size()));
  return head;
}

class CaseParser {
 public:
  std::vector<FileCase> Parse(std::string_view text) {
    while (!text.empty()) {
      ++line_;
      std::string_view directives = TakeUntil(text, "\n");
      AddCode(TakeUntil(directives, kMarker));
      while (!directives.empty()) {
        const std::string_view directive = Trim(TakeUntil(directives, kMarker));
        if (!AddDirective(directive)) {
          cases_.back().syntax_errors.push_back("line " + std::to_string(line_) +
                                                ": bad directive: " + std::string(directive));
        }
      }
    }
    // What comes before the first `case` may be only a comment on the file.
    const FileCase& first = cases_.front();
    if (cases_.size() > 1 && !first_has_code_ && first.syntax_errors.empty() &&
        first.expectations.empty() && first.runs.empty()) {
      cases_.erase(cases_.begin());
    }
    return std::move(cases_);
  }

 private:
  void AddCode(std::string_view code) {
    if (Trim(code).empty() || Trim(code).starts_with("//")) return;
    cases_.back().files.back().source.append(line_ - code_line_, '\n').append(code);
    code_line_ = line_;
    first_has_code_ |= cases_.size() == 1;
  }

  bool AddDirective(std::string_view directive) {
    FileCase& current = cases_.back();
    std::string_view rest = directive;
    const std::string_view word = TakeUntil(rest, " ");
    if (word == "case") {
      cases_.push_back({std::string(rest), line_});
      code_line_ = 1;
      return true;
    }
    if (word == "file") {
      // Before any code, it names the first file.
      if (current.files.size() == 1 && current.files[0].source.empty()) current.files.clear();
      current.files.push_back({std::string(rest)});
      code_line_ = 1;
      return !rest.empty();
    }
    if (word == "run") {
      const std::string format(TakeUntil(rest, " "));
      const std::string flags(rest.substr(0, rest.find('{')));
      current.runs.push_back({format, flags, std::string(rest.substr(flags.size())), line_});
      return true;
    }
    if (directive == "ok") {
      current.says_ok = true;
      return true;
    }

    std::string_view head = TakeUntil(directive, ":");
    const std::string kind(TakeUntil(head, " "));
    const std::string text(Trim(directive));
    if (kind.starts_with("check")) return AddCheck(kind, head, text);

    const bool has_code = kind == "error" || kind == "warning" || kind == "info";
    const std::string code(has_code ? TakeUntil(head, " ") : "");
    current.expectations.push_back(
        {kind, code, text, head == "nowhere" ? 0 : code_line_, current.files.back().name});
    return (has_code ? !code.empty() : kind == "note" || kind == "fix") &&
           (head.empty() || head == "nowhere");
  }

  bool AddCheck(std::string_view kind, std::string_view number, const std::string& text) {
    if (cases_.back().runs.empty() || text.empty()) return false;
    std::optional<size_t>& count =
        cases_.back().runs.back().checks.emplace_back(FileCase::Check{text, {}, line_}).count;
    if (kind == "check") return number.empty();
    count = 0;
    if (kind == "check-not") return number.empty();
    const char* end = number.data() + number.size();
    const std::from_chars_result result = std::from_chars(number.data(), end, *count);
    return kind == "check-count" && result.ec == std::errc() && result.ptr == end;
  }

  std::vector<FileCase> cases_{1};
  uint32_t line_ = 0;
  uint32_t code_line_ = 1;
  bool first_has_code_ = false;
};

}  // namespace

std::vector<FileCase> ParseFileCases(std::string_view text) { return CaseParser().Parse(text); }

}  // namespace umber::test
