// SPDX-License-Identifier: Apache-2.0

#include "src/copy/names.h"

#include <cstddef>

namespace umber::copy {

Names::Names(const ast::Module& module, const Changes& changes, Arena& arena)
    : module_(module),
      changes_(changes),
      arena_(arena),
      uses_(arena.NewArray<Use>(module.symbols->size())),
      short_names_(arena) {
  if (changes.entry_point != nullptr) {
    MarkReached(*changes.entry_point);
    uses_[IndexOf(changes.entry_point->symbol)].new_name = changes.entry_point_name;
  }
  if (!changes.rename) return;

  for (const ast::Declaration* declaration : module.declarations) {
    Use& use = uses_[IndexOf(declaration->symbol)];
    use.is_for_host = Keeps(*declaration) && use.new_name.empty() && HostNames(*declaration);
  }
  for (const ast::Declaration* declaration : module.declarations) {
    if (Keeps(*declaration) && !declaration->name.empty() && !HostNames(*declaration)) {
      uses_[IndexOf(declaration->symbol)].new_name = ShortName(first_local_name_++);
    }
  }
}

// Dependencies come first in `Module::ordered`, so one pass from the end finds them all.
void Names::MarkReached(const ast::Function& entry_point) {
  uses_[IndexOf(entry_point.symbol)].is_reached = true;
  for (size_t order = entry_point.order + 1; order-- > 0;) {
    const ast::Declaration& declaration = *module_.ordered[order];
    if (!Keeps(declaration)) continue;
    for (const ast::Identifier* name : module_.free_names[declaration.id]) {
      uses_[IndexOf(name->symbol)].is_reached = true;
    }
  }
}

bool Names::HostNames(const ast::Declaration& declaration) const {
  if (declaration.kind == ast::DeclarationKind::kFunction) {
    return declaration.As<ast::Function>().stage != Stage::kNone;
  }
  return declaration.kind == ast::DeclarationKind::kOverride &&
         !declaration.As<ast::ModuleVariable>().has_explicit_id &&
         changes_.ValueOf(declaration) == nullptr;
}

std::string_view Names::ShortName(uint32_t index) {
  constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  while (short_names_.size() <= index) {
    char letters[16];
    size_t size = 0;
    for (uint64_t rest = ++next_spelling_; rest != 0; rest = (rest - 1) / kLetters.size()) {
      letters[size++] = kLetters[(rest - 1) % kLetters.size()];
    }
    const std::string_view name(letters, size);
    if (!ast::FindPredeclared(name).name.empty() || name == changes_.entry_point_name) continue;
    if (uses_[IndexOf(module_.symbols->Find(name))].is_for_host) continue;
    short_names_.Push(arena_.Concatenate({name}));
  }
  return short_names_[index];
}

}  // namespace umber::copy
