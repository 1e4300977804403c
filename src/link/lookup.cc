// SPDX-License-Identifier: Apache-2.0
//
// From a name to its item: through imports, re-exports and wildcards, as visibility allows.
#include <algorithm>

#include "src/base/spelling.h"
#include "src/link/limits.h"
#include "src/link/modules.h"

namespace umber::link {
namespace {

List<Segment> ModuleOf(List<Segment> path) { return path.first(path.size() - 1); }

}  // namespace

bool Modules::Exports(const Unit& unit, std::string_view name) {
  const Unit::Binding& binding = unit.BindingOf(name);
  if (binding.item != nullptr) return unit.VisibilityOf(*binding.item) != Visibility::kPrivate;
  return binding.import != nullptr && binding.import->is_public;
}

std::optional<Item*> Modules::LookUp(const Unit& user, const ast::Identifier& name) {
  const Unit::Binding& binding = user.scope[IndexOf(name.symbol)];
  if (binding.item != nullptr || binding.import != nullptr) {
    if (!CheckBinding(user, binding)) return nullptr;
    return binding.item != nullptr ? binding.item : Follow(user, *binding.import);
  }
  if (user.symbols().TextOf(name.symbol).find(':') == std::string_view::npos) {
    return LookUpInWildcards(user, name);
  }
  const List<Segment> path = Split(user, name);
  return path.empty() ? nullptr : FindItem(user, path);
}

// The segments of a path in code, with an imported name at its start written out.
List<Segment> Modules::Split(const Unit& user, const ast::Identifier& name) {
  std::string_view text = user.symbols().TextOf(name.symbol);
  const std::string_view written = user.file.module.sources.TextOf(name.span);
  Vector<Segment> path(arena_, 8);
  for (size_t from = 0; !text.empty() && path.size() <= 2 * kMostPathSegments;) {
    const std::string_view segment = text.substr(0, text.find(':'));
    text.remove_prefix(std::min(segment.size() + 2, text.size()));
    // Blankspace may stand between the segments.
    from = std::min(written.find(segment, from), written.size());
    const uint32_t begin = name.span.begin + static_cast<uint32_t>(from);
    from += segment.size();
    const Unit::Binding* binding = path.empty() ? &user.BindingOf(segment) : nullptr;
    if (binding == nullptr || binding->import == nullptr) {
      path.Push({segment,
                 {begin, std::min(name.span.end, begin + static_cast<uint32_t>(segment.size()))}});
    } else if (CheckBinding(user, {nullptr, binding->import, binding->other_import})) {
      path.Append(binding->import->path);
    } else {
      return {};
    }
  }
  return path.list();
}

bool Modules::CheckBinding(const Unit& user, const Unit::Binding& binding) {
  const Import* import = binding.import;
  if (import == nullptr) return true;
  const std::string_view name = user.symbols().TextOf(import->name);
  if (const Import* other = binding.other_import) {
    // Two paths may lead to one item, through a re-export.
    const Item* first = Quietly([&] { return Follow(user, *import); });
    if (first == nullptr || first != Quietly([&] { return Follow(user, *other); })) {
      Error(user.At(other->span), "redeclaration", "'{}' is already imported; rename one with 'as'",
            name)
          .Note(user.At(import->span), "the other import is here");
      return false;
    }
  }
  if (binding.item == nullptr) return true;
  // A declaration may share its name with a module.
  const Item* imported = Quietly([&] { return Follow(user, *import); });
  if (imported == binding.item) return true;
  if (imported == nullptr && (import->path.size() == 1 ||
                              Quietly([&] { return FindModule(user, import->path); }) != nullptr)) {
    return true;
  }
  Error(user.At(binding.item->declaration->span), "redeclaration", "'{}' is already imported", name)
      .Note(user.At(import->span), "the import is here; 'as' gives it another name");
  return false;
}

Item* Modules::Follow(const Unit& user, const Import& import) {
  if (import.path.size() > 1) return FindItem(user, import.path);
  Error(user.At(import.span), "unknown-item", "'{}' is a package, not an item in one",
        import.path[0].text);
  return nullptr;
}

// The module in which the last segment of `path` should be.
Unit* Modules::FindOwner(const Unit& user, List<Segment> path) {
  if (constants_ != nullptr && path.size() == 2 && path[0].text == kConstantsModule &&
      constants_->BindingOf(path[1].text).item != nullptr) {
    return constants_;
  }
  // With only a module of that name, the fault is in the use, and not in what is missing above it.
  Unit* owner = Quietly([&] { return FindModule(user, ModuleOf(path)); });
  if (is_quiet_) return owner;
  const Unit::Binding* binding = owner != nullptr ? &owner->BindingOf(path.back().text) : nullptr;
  const bool is_bound =
      binding != nullptr && (binding->item != nullptr || binding->import != nullptr);
  if (!is_bound && Quietly([&] { return FindModule(user, path); }) != nullptr) {
    Error(user.At(path.back().span), "unknown-item",
          "'{}' is a module, but is used as an item; write '{}::NAME'", WrittenPath{path},
          path.back().text);
    return nullptr;
  }
  return owner != nullptr ? owner : FindModule(user, ModuleOf(path));
}

Item* Modules::FindItem(const Unit& first_user, List<Segment> first_path) {
  const Unit* user = &first_user;
  List<Segment> path = first_path;
  for (size_t steps = 0; steps <= kMostReexports; ++steps) {
    const Unit* owner = FindOwner(*user, path);
    if (owner == nullptr) return nullptr;
    const Span span = user->At(path.back().span);
    const Unit::Binding& binding = owner->BindingOf(path.back().text);
    if (Item* item = binding.item) {
      const Visibility visibility = owner->VisibilityOf(*item);
      const bool is_hidden = visibility == Visibility::kPrivate && owner != user;
      if (!is_hidden && (steps == 0 || visibility == Visibility::kPublic)) return item;
      Error(span, "not-visible",
            is_hidden ? "'{}' is private to its module"
                      : "'{}' is not 'public', so it cannot be re-exported",
            item->declaration->name)
          .Note(owner->At(item->declaration->span), "it is declared here");
      return nullptr;
    }
    const Import* import = binding.import;
    if (import == nullptr || !import->is_public || import->path.size() == 1) {
      ReportMissingItem(*user, path, *owner);
      return nullptr;
    }
    if (owner == user && import->path.data() == path.data()) break;
    user = owner;
    path = import->path;
  }
  Error(first_user.At(first_path.back().span), "import-cycle",
        "'{}' is re-exported in a cycle, or more than {} times over, and never declared",
        first_path.back().text, kMostReexports)
      .Note(user->At(path.back().span), "this is one of the re-exports");
  return nullptr;
}

void Modules::ReportMissingItem(const Unit& user, List<Segment> path, const Unit& owner) {
  if (is_quiet_) return;
  const std::string_view name = path.back().text;
  const Span span = user.At(path.back().span);
  const ast::Declaration* left_out = nullptr;
  Speller speller(name);
  if (!diagnostics_.full()) {
    for (const ast::Declaration* declaration : owner.file.module.declarations) {
      if (declaration->name == name) left_out = declaration;
      if (!declaration->name.empty() && Exports(owner, declaration->name))
        speller.Consider(declaration->name);
    }
    for (const Import& import : owner.file.syntax.imports) {
      const std::string_view bound = owner.symbols().TextOf(import.name);
      if (!bound.empty() && Exports(owner, bound)) speller.Consider(bound);
    }
  }
  const Import* import = owner.BindingOf(name).import;
  const WrittenPath module = {ModuleOf(path)};
  if (left_out == nullptr && import == nullptr && !speller.best().empty()) {
    Error(span, "unknown-item", "'{}' has no item '{}'; did you mean '{}'?", module, name,
          speller.best())
        .Fix(span, speller.best());
    return;
  }
  Report report = Error(span, "unknown-item", "'{}' has no item '{}'", module, name);
  if (left_out != nullptr) {
    report.Note(owner.At(left_out->span), "with these features, a condition leaves this one out");
  } else if (import != nullptr) {
    report.Note(owner.At(import->span),
                "it imports that name, but only 'public import' of an item passes one on");
  }
}

std::optional<Item*> Modules::LookUpInWildcards(const Unit& user, const ast::Identifier& name) {
  const std::string_view text = user.symbols().TextOf(name.symbol);
  std::optional<Item*> found;
  const Import* found_in = nullptr;
  bool is_uncertain = false;
  for (size_t i = 0; i < user.wildcard_units.size(); ++i) {
    Unit* unit = user.wildcard_units[i];
    is_uncertain |= unit == nullptr;
    if (unit == nullptr || !Exports(*unit, text)) continue;
    Vector<Segment> path(arena_);
    path.Append(user.wildcards[i]->path);
    path.Push({text, name.span});
    Item* item = FindItem(user, path.list());
    if (item == nullptr) return nullptr;
    if (found && *found != item) {
      Error(user.At(name.span), "ambiguous-name",
            "two wildcards bring in a different '{}'; import one by name", text)
          .Note(user.At(found_in->span), "one comes from here")
          .Note(user.At(user.wildcards[i]->span), "the other comes from here");
      return nullptr;
    }
    found = item;
    found_in = user.wildcards[i];
  }
  // A wildcard that failed may have been meant to bring in the name.
  const bool is_predeclared =
      user.symbols().PredeclaredOf(name.symbol).denotes != ast::Denotes::kNothing;
  if (!found && is_uncertain && !is_predeclared) return nullptr;
  return found;
}

}  // namespace umber::link
