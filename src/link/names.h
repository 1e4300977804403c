// SPDX-License-Identifier: Apache-2.0
//
// The names of the linked module. An item keeps its own unless that is taken or predeclared, and
// then has its module's name in front: the second `blur`, of `post::bloom`, is `bloom_blur`.
#ifndef UMBER_SRC_LINK_NAMES_H_
#define UMBER_SRC_LINK_NAMES_H_

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "src/ast/builder.h"
#include "src/base/map.h"
#include "src/base/text_key.h"
#include "src/link/unit.h"
#include "umber/diagnostic.h"

namespace umber::link {

// What a link learns about names that outlasts its arena.
struct NameRecord {
  // The root's items that must give way to a predeclared name that another module uses.
  std::set<std::string, std::less<>> yielding;
  // For each name that the linker made up, the one that the author wrote.
  std::map<std::string, std::string, std::less<>> authored;

  // Puts the authors' names back into messages.
  void Restore(std::vector<Diagnostic>& diagnostics) const;
};

class Names {
 public:
  Names(ast::Builder& builder, NameRecord& record)
      : builder_(builder), record_(record), owners_(builder.arena()) {}

  // Gives the item exactly this name, if it is free. Returns whether it was.
  bool Claim(Item& item, std::string_view name);
  // Gives it `wanted` or something like it.
  void Choose(Item& item, std::string_view wanted);
  // Gives it a name that tells its module, and that no host would guess.
  void Qualify(Item& item);
  // A name like `stem` that neither `unit` nor the linked module has yet, in place of `authored`.
  ast::Symbol MakeUp(std::string_view stem, const Unit& unit, std::string_view authored);

  Item* OwnerOf(ast::Symbol symbol) const {
    return IndexOf(symbol) < owners_.size() ? owners_[IndexOf(symbol)] : nullptr;
  }

 private:
  ast::Builder& builder_;
  NameRecord& record_;
  Vector<Item*> owners_;                                   // By symbol.
  Map<TextKey, uint32_t> last_numbers_{builder_.arena()};  // By stem.
};

}  // namespace umber::link

#endif  // UMBER_SRC_LINK_NAMES_H_
