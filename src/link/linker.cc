// SPDX-License-Identifier: Apache-2.0

#include "src/link/linker.h"

#include <iterator>
#include <utility>

#include "src/link/item_copier.h"

namespace umber::link {

using ast::DeclarationKind;

Linker::Linker(ast::Builder& builder, FileCache& cache, std::span<const Feature> features,
               FileList& used, NameRecord& record)
    : builder_(builder),
      arena_(builder.arena()),
      diagnostics_(builder.diagnostics()),
      record_(record),
      features_(features, arena_),
      modules_(cache, features_, builder.module().sources, used, arena_, diagnostics_),
      names_(builder, record),
      queue_(arena_) {}

std::optional<ast::Omissions> Linker::Link(std::string_view root,
                                           const std::shared_ptr<const ParsedFile>& constants) {
  root_ = modules_.LoadRoot(root);
  if (root_ == nullptr || (constants != nullptr && modules_.AddConstants(constants) == nullptr)) {
    return std::nullopt;
  }
  const size_t yielding = record_.yielding.size();
  NameRootItems();
  ExposeReexports();
  // Copying an item may add others.
  for (size_t next = 0; next < queue_.size() && !diagnostics_.full(); ++next) {
    const Item& item = *queue_[next];
    Enter(*item.unit);
    CheckItem(item);
    if (!item.unit->ReportParsed(item.declaration->whole, diagnostics_)) is_fit_ = false;
    item.unit->copier->CopyItem(item);
  }
  builder_.Finish();
  if (!diagnostics_.has_errors()) features_.ReportUntested(diagnostics_);
  if (!is_fit_ || diagnostics_.full() || record_.yielding.size() != yielding) return std::nullopt;
  return ast::Omissions{
      .names = arena_.Copy(List<ast::Symbol>(&unknown_, unknown_ != ast::Symbol::kNone ? 1 : 0))};
}

// All of the root is in use, and has the first pick of names.
void Linker::NameRootItems() {
  for (Item& item : root_->items) {
    item.is_reached = true;
    queue_.Push(&item);
    const std::string_view name = item.declaration->name;
    if (!name.empty() && !record_.yielding.contains(name)) names_.Claim(item, name);
  }
  for (Item& item : root_->items) {
    if (item.name == ast::Symbol::kNone && !item.declaration->name.empty()) names_.Qualify(item);
  }
  Enter(*root_);
  for (Unit::Binding& binding : root_->scope) {
    if (diagnostics_.full() || modules_.CheckBinding(*root_, binding)) continue;
    // It is reported, so its uses can go by one of its meanings.
    binding = {binding.item, binding.item == nullptr ? binding.import : nullptr};
  }
}

// What the root imports with `public` is for the host, under the name that it has there.
void Linker::ExposeReexports() {
  for (const Import& import : root_->file.syntax.imports) {
    if (!import.is_public || import.name == ast::Symbol::kNone || !root_->Keeps(import.span))
      continue;
    Item* item = modules_.Follow(*root_, import);
    if (item == nullptr) continue;
    const std::string_view name = root_->symbols().TextOf(import.name);
    if (item->unit->VisibilityOf(*item) != Visibility::kPublic) {
      diagnostics_
          .Error(root_->At(import.path.back().span), "not-visible",
                 "'{}' is not 'public', so it cannot be re-exported", item->declaration->name)
          .Note(item->unit->At(item->declaration->span), "it is declared here");
    } else if (root_->symbols().PredeclaredOf(import.name).keyword != ast::Keyword::kNone) {
      diagnostics_.Error(root_->At(import.span), "reserved-word", "'{}' is a reserved word", name);
    } else if (item->name == ast::Symbol::kNone && !record_.yielding.contains(name)) {
      names_.Claim(*item, name);
    }
    Reach(*item, name);
  }
}

void Linker::Reach(Item& item, std::string_view wanted) {
  if (std::exchange(item.is_reached, true)) return;
  queue_.Push(&item);
  if (item.name != ast::Symbol::kNone) return;
  const bool is_kept_from_host = item.declaration->kind == DeclarationKind::kOverride &&
                                 item.unit->VisibilityOf(item) == Visibility::kPrivate;
  is_kept_from_host ? names_.Qualify(item) : names_.Choose(item, wanted);
}

// A module that has an item in use brings its directives and its assertions.
void Linker::Enter(Unit& unit) {
  if (unit.copier != nullptr) return;
  unit.copier = arena_.New<ItemCopier>(unit, *this, builder_);
  CopyDirectives(unit);
  OpenWildcards(unit);
  CheckShadowing(unit);
  for (Item& item : unit.items) {
    if (item.declaration->kind == DeclarationKind::kConstAssert &&
        !std::exchange(item.is_reached, true)) {
      queue_.Push(&item);
    }
  }
}

// Another module may enable what Umber lacks or the caller forbids, for items that are not in use.
// Any use of it is an error of its own.
void Linker::CopyDirectives(const Unit& unit) {
  for (const ExtensionDirective& directive : unit.file.syntax.extensions) {
    if (!unit.Keeps(directive.span)) continue;
    for (size_t i = 0; i < std::size(ast::kExtensionNames); ++i) {
      const auto extension = static_cast<Extension>(i);
      if (directive.extensions.Has(extension) && builder_.module().allowed.Has(extension)) {
        builder_.AddExtension(unit.At(directive.span), extension);
      }
    }
  }
  if (&unit != root_) return;
  const List<const ast::Declaration*> declarations = unit.file.module.declarations;
  const Span head = {0, declarations.empty() ? UINT32_MAX : declarations[0]->whole.begin};
  if (!unit.ReportParsed(head, diagnostics_)) is_fit_ = false;
  for (ast::DiagnosticControl control : unit.file.module.diagnostic_controls) {
    if (!unit.Keeps(control.span) || IsWeslControl(&control)) continue;
    control.span = unit.At(control.span);
    builder_.AddControl(control);
  }
}

ast::Symbol Linker::Resolve(Unit& user, const ast::Identifier& name,
                            List<const ast::Declaration*> locals) {
  const std::string_view text = user.symbols().TextOf(name.symbol);
  // Once errors are only counted, the link is lost, and looking further would only cost time.
  const std::optional<Item*> found = diagnostics_.full() ? nullptr : modules_.LookUp(user, name);
  if (found && *found != nullptr) {
    Item& item = **found;
    // Only the root's `as` names an item, since the host sees the root.
    const bool is_root_import =
        &user == root_ && user.scope[IndexOf(name.symbol)].import != nullptr;
    Reach(item, is_root_import ? text : item.declaration->name);
    return item.name;
  }
  if (!found && user.symbols().PredeclaredOf(name.symbol).denotes != ast::Denotes::kNothing) {
    const ast::Symbol symbol = builder_.Intern(text);
    KeepPredeclared(user, name, symbol);
    return symbol;
  }
  if (!found) ReportUnknownName(user, name, locals);
  return unknown_ = builder_.Intern("?");
}

// Only an item that the root names can hide a predeclared name from another module.
void Linker::KeepPredeclared(const Unit& user, const ast::Identifier& name, ast::Symbol symbol) {
  const Item* owner = names_.OwnerOf(symbol);
  if (owner == nullptr) return;
  const std::string_view text = builder_.symbols().TextOf(symbol);
  if (!IsEntryPoint(*owner->declaration) &&
      owner->declaration->kind != DeclarationKind::kOverride) {
    record_.yielding.emplace(text);
    return;
  }
  diagnostics_
      .Error(
          owner->unit->At(owner->declaration->span), "name-conflict",
          "the host needs this to be named '{}', but that hides a predeclared name; choose another",
          text)
      .Note(user.At(name.span), "the predeclared '{}' is used here", text);
  is_fit_ = false;
}

}  // namespace umber::link
