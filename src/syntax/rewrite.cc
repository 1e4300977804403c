// SPDX-License-Identifier: Apache-2.0
//
// Collects the edits of a `Rewrite`. editor.cc makes them.
#include "umber/rewrite.h"

#include <cstdint>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/ascii.h"
#include "src/api/program_data.h"
#include "src/ast/names/predeclared.h"
#include "src/ast/names/symbol.h"
#include "src/base/out_of_memory.h"
#include "src/syntax/editor.h"
#include "src/syntax/index.h"
#include "src/syntax/plan.h"

namespace umber {

using syntax::Action;

struct Rewrite::State {
  // If there is no memory for an edit, the others must not be made without it.
  static void Add(std::unique_ptr<State>& state, Action action, Node target, std::string_view code,
                  const std::vector<Node>& nodes) {
    if (state == nullptr) return;
    GuardMemory([&] { state->edits.push_back({action, target, std::string(code), nodes}); },
                [&] { state.reset(); });
  }

  bool IsTaken(const std::string& name) const {
    const syntax::Index* index = syntax::Index::Of(tree);
    const ast::SymbolTable* symbols = index != nullptr ? index->module.symbols : nullptr;
    return (symbols != nullptr && symbols->Find(name) != ast::Symbol::kNone) ||
           !ast::FindPredeclared(name).name.empty() || given_names.contains(name);
  }

  syntax::Tree tree;
  std::vector<syntax::Edit> edits = {};
  std::set<std::string> given_names = {};
  uint64_t last_suffix = 0;
};

Rewrite::Rewrite(const syntax::Tree& tree)
    : state_(GuardMemory([&] { return std::make_unique<State>(State{tree}); })) {}
Rewrite::Rewrite(Rewrite&&) noexcept = default;
Rewrite& Rewrite::operator=(Rewrite&&) noexcept = default;
Rewrite::~Rewrite() = default;

void Rewrite::Replace(Node node, std::string_view code, const std::vector<Node>& nodes) {
  State::Add(state_, Action::kReplace, node, code, nodes);
}

void Rewrite::Remove(Node node) { State::Add(state_, Action::kRemove, node, {}, {}); }

void Rewrite::InsertBefore(Node node, std::string_view code, const std::vector<Node>& nodes) {
  State::Add(state_, Action::kInsertBefore, node, code, nodes);
}

void Rewrite::InsertAfter(Node node, std::string_view code, const std::vector<Node>& nodes) {
  State::Add(state_, Action::kInsertAfter, node, code, nodes);
}

void Rewrite::Prepend(Node parent, std::string_view code, const std::vector<Node>& nodes) {
  State::Add(state_, Action::kPrepend, parent, code, nodes);
}

void Rewrite::Append(Node parent, std::string_view code, const std::vector<Node>& nodes) {
  State::Add(state_, Action::kAppend, parent, code, nodes);
}

void Rewrite::AddAttributes(Node node, std::string_view code, const std::vector<Node>& nodes) {
  State::Add(state_, Action::kAddAttributes, node, code, nodes);
}

std::string Rewrite::FreeName(std::string_view hint) {
  if (state_ == nullptr) return {};
  const auto find = [&] {
    std::string stem(hint);
    std::erase_if(stem, [](char c) { return !absl::ascii_isalnum(c) && c != '_'; });
    if (!absl::ascii_isalpha(stem[0])) stem.insert(0, 1, 'v');
    std::string name = stem;
    while (state_->IsTaken(name)) name = stem + '_' + std::to_string(++state_->last_suffix);
    state_->given_names.insert(name);
    return name;
  };
  return GuardMemory(find, [&] {
    state_.reset();
    return std::string();
  });
}

Program Rewrite::Apply() const {
  const syntax::Index* index = state_ != nullptr ? syntax::Index::Of(state_->tree) : nullptr;
  if (index == nullptr) return ProgramAccess::OutOfMemory();
  if (index->program.ok() && !index->diagnostics.empty()) {
    return GuardMemory([&] { return ProgramAccess::Failed(index->diagnostics); },
                       ProgramAccess::OutOfMemory);
  }
  return ProgramAccess::Derive(
      index->program, [&](ast::Module& module, Arena& arena, Diagnostics& diagnostics) {
        return syntax::MakeEdits(*index, state_->edits, module, arena, diagnostics);
      });
}

}  // namespace umber
