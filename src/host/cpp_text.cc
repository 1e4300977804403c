// SPDX-License-Identifier: Apache-2.0

#include "src/host/cpp_text.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "src/base/utf8.h"

namespace umber::host {
namespace {

// Keywords, and the macros of common platforms that do not look like macros.
constexpr std::string_view kReservedWords =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t"
    " char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr"
    " constinit continue contract_assert decltype default delete do double dynamic_cast else enum"
    " explicit export extern false float for friend goto if inline int long mutable namespace new"
    " noexcept not not_eq nullptr operator or or_eq private protected public register"
    " reinterpret_cast requires return short signed sizeof static static_assert static_cast struct"
    " switch template this thread_local throw true try typedef typeid typename typeof union"
    " unsigned using virtual void volatile wchar_t while xor xor_eq"
    " I IN assert errno far i386 interface linux math_errhandling near offsetof sa_handler"
    " sa_sigaction sched_priority si_addr si_pid si_status si_value small st_atime st_ctime"
    " st_mtime stderr stdin stdout sun unix ";

bool IsUpper(char c) { return c >= 'A' && c <= 'Z'; }

// Such as EOF, M_PIf, L_tmpnam, SYS_read, PRId32 and all of webgpu.h.
bool LooksLikeMacro(std::string_view name) {
  if (name.size() < 3 || !IsUpper(name[0])) return false;
  const std::string_view first_word = name.substr(0, name.find('_'));
  return std::none_of(first_word.begin(), first_word.end(), absl::ascii_islower) ||
         name.starts_with("PRI") || name.starts_with("SCN") || name.starts_with("WGPU");
}

}  // namespace

std::string AsciiName(std::string_view name) {
  std::string ascii;
  while (!name.empty()) {
    const Utf8Character character = DecodeUtf8(name);
    if (character.size > 1) {
      absl::StrAppend(&ascii, "u", absl::Hex(uint32_t{character.code_point}, absl::kZeroPad4));
    } else {
      ascii += absl::ascii_isalnum(static_cast<unsigned char>(name[0])) ? name[0] : '_';
    }
    name.remove_prefix(character.size);
  }
  const bool reserved = ascii.starts_with('_') && (ascii.size() < 2 || ascii[1] == '_' ||
                                                   IsUpper(ascii[1]) || ascii.starts_with("_wgpu"));
  return reserved || ascii.empty() || absl::ascii_isdigit(ascii[0]) ? "x" + ascii : ascii;
}

std::string NameScope::Claim(std::string_view name) {
  std::string safe = AsciiName(name);
  if (LooksLikeMacro(safe) || kReservedWords.find(' ' + safe + ' ') != std::string_view::npos) {
    safe += '_';
  }
  std::string claimed = safe;
  while (!taken_.insert(claimed).second) {
    claimed = absl::StrCat(safe, safe.ends_with('_') ? "" : "_", ++clashes_);
  }
  return claimed;
}

std::string CamelCase(std::string_view name) {
  std::string camel;
  bool starts_word = true;
  for (const char c : AsciiName(name)) {
    if (c != '_') camel += starts_word ? absl::ascii_toupper(static_cast<unsigned char>(c)) : c;
    starts_word = c == '_';
  }
  return camel;
}

std::string StringLiteral(std::string_view text) {
  // MSVC takes 16,380 bytes in one literal. This stays below that even if each byte is escaped.
  constexpr size_t kLongestLiteral = 4000;
  std::string literal = "\"";
  size_t start = 0;  // Of the current literal.
  for (size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    if (i - start == kLongestLiteral) {
      literal += "\"\n    \"";
      start = i;
    }
    if (byte == '\n') {
      start = i + 1;
      literal += i + 1 < text.size() ? "\\n\"\n    \"" : "\\n";
    } else if (byte == '"' || byte == '\\' || byte == '?') {  // "??" may start a trigraph.
      literal.append({'\\', text[i]});
    } else if (absl::ascii_isprint(byte)) {
      literal += text[i];
    } else {
      absl::StrAppend(&literal, "\\", byte >> 6, (byte >> 3) & 7, byte & 7);
    }
  }
  return literal + '"';
}

std::string CharArrayInitializer(std::string_view text) {
  if (text.size() <= kLongestString) return StringLiteral(text);
  std::string list = "{";
  for (size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    if (i % 24 == 0) list += "\n    ";
    // A number above 127 would narrow where char is signed.
    list += byte < 128 ? absl::StrCat(byte, ",") : absl::StrCat("'\\x", absl::Hex(byte), "',");
  }
  return list + "0}";
}

}  // namespace umber::host
