// SPDX-License-Identifier: Apache-2.0

#include "src/link/names.h"

#include <algorithm>

#include "src/ast/names/predeclared.h"
#include "src/reader/text.h"

namespace umber::link {
namespace {

bool IsFreeInWgsl(std::string_view name) {
  return !name.starts_with("__") && ast::FindPredeclared(name).name.empty();
}

bool IsNameByte(char c) { return reader::IsAsciiNameByte(c) || !reader::IsAscii(c); }

// The last part of a module's path, if it can start an identifier. A root's may be any file name.
std::string_view PrefixOf(std::string_view path) {
  const std::string_view last = path.substr(path.rfind('/') + 1);
  const std::string_view word(last.begin(),
                              std::ranges::find_if_not(last, reader::IsAsciiNameByte));
  return word.empty() || word[0] == '_' || reader::IsDigit(word[0]) ? "module" : word;
}

}  // namespace

void NameRecord::Restore(std::vector<Diagnostic>& diagnostics) const {
  const auto restore = [this](std::string& message) {
    std::string restored;
    for (auto at = message.begin(); at != message.end();) {
      const auto end = IsNameByte(*at) ? std::find_if_not(at, message.end(), IsNameByte) : at + 1;
      const std::string_view word(at, end);
      const auto found = authored.find(word);
      restored += found != authored.end() ? found->second : word;
      at = end;
    }
    message = std::move(restored);
  };
  for (Diagnostic& diagnostic : diagnostics) {
    restore(diagnostic.message);
    for (Note& note : diagnostic.notes) restore(note.message);
    if (!diagnostic.fix) continue;
    // Which path would name the item there is not known.
    std::string replacement = diagnostic.fix->replacement;
    restore(replacement);
    if (replacement != diagnostic.fix->replacement) diagnostic.fix.reset();
  }
}

bool Names::Claim(Item& item, std::string_view name) {
  const ast::Symbol symbol = builder_.Intern(name);
  Item*& owner = owners_.GrowTo(IndexOf(symbol));
  if (owner != nullptr) return false;
  owner = &item;
  item.name = symbol;
  return true;
}

void Names::Choose(Item& item, std::string_view wanted) {
  if (!IsFreeInWgsl(wanted) || record_.authored.contains(wanted) || !Claim(item, wanted))
    Qualify(item);
}

void Names::Qualify(Item& item) {
  Arena& arena = builder_.arena();
  const std::string_view prefix = PrefixOf(item.unit->path);
  const std::string_view name = item.declaration->name;
  item.name = MakeUp(arena.Concatenate({prefix, "_", name}), *item.unit,
                     arena.Concatenate({prefix, "::", name}));
  owners_.GrowTo(IndexOf(item.name)) = &item;
}

ast::Symbol Names::MakeUp(std::string_view stem, const Unit& unit, std::string_view authored) {
  const auto is_new = [&](std::string_view name) {
    return IsFreeInWgsl(name) && builder_.symbols().Find(name) == ast::Symbol::kNone &&
           unit.symbols().Find(name) == ast::Symbol::kNone;
  };
  std::string_view name = stem;
  while (!is_new(name)) name = Format(builder_.arena(), "{}_{}", stem, ++last_numbers_[{stem}]);
  record_.authored.emplace(name, authored);
  return builder_.Intern(name);
}

}  // namespace umber::link
