// SPDX-License-Identifier: Apache-2.0

#include "test/conformance/same_module.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "umber/generate.h"
#include "umber/syntax.h"

namespace umber::test {
namespace {

using syntax::Kind;
using syntax::Node;

// Printing drops what does not count, such as empty statements, and sorts the extensions.
Program Normalized(const Program& program) {
  return Program::Parse(Generate(program, {.target = Target::kWgsl}).text, {.keep_syntax = true});
}

bool IsAtModuleScope(Node node) { return node && node.parent().kind() == Kind::kModule; }

bool IsNamed(Node node) {
  return node.kind() != Kind::kDirective && node.kind() != Kind::kConstAssert;
}

// A pairing of declarations, which grows as trees are walked in step.
struct Pairing {
  bool Pair(Node ours, Node theirs) {
    const auto [known, is_new] = partners.emplace(ours.id(), theirs.id());
    if (!is_new) return known->second == theirs.id();
    pending.emplace_back(ours, theirs);
    return taken.insert(theirs.id()).second;
  }

  bool Walk(Node ours, Node theirs) {
    if (ours.kind() != theirs.kind() || ours.role() != theirs.role()) return false;
    if (ours.kind() == Kind::kLiteral || ours.kind() == Kind::kDirective)
      return ours.text() == theirs.text();
    const bool is_use = ours.kind() == Kind::kIdentifier;
    if (is_use && IsAtModuleScope(ours.declaration()) != IsAtModuleScope(theirs.declaration()))
      return false;
    if (is_use && IsAtModuleScope(ours.declaration())) {
      if (!Pair(ours.declaration(), theirs.declaration())) return false;
    } else if (!IsAtModuleScope(ours) &&
               (ours.name() != theirs.name() || ours.op() != theirs.op())) {
      return false;
    }
    return std::ranges::equal(ours.children(), theirs.children(),
                              [this](Node a, Node b) { return Walk(a, b); });
  }

  // Walks all that has been paired. Returns a declaration that differs from its partner, if any.
  Node Settle() {
    while (!pending.empty()) {
      const auto [ours, theirs] = pending.back();
      pending.pop_back();
      if (!Walk(ours, theirs)) return ours;
    }
    return {};
  }

  std::map<uint32_t, uint32_t> partners;
  std::set<uint32_t> taken;
  std::vector<std::pair<Node, Node>> pending;
};

Node FindNamed(Node module, const std::string& name) {
  for (const Node node : module.children()) {
    if (IsNamed(node) && node.name() == name) return node;
  }
  return {};
}

}  // namespace

std::string FindDifference(const Program& actual, const Program& expected,
                           const std::vector<std::string>& anchors) {
  const syntax::Tree our_tree(Normalized(actual));
  const syntax::Tree their_tree(Normalized(expected));
  const Node ours = our_tree.root();
  const Node theirs = their_tree.root();
  Pairing pairing;
  for (const std::string& name : anchors) {
    const Node our_own = FindNamed(ours, name);
    const Node their_own = FindNamed(theirs, name);
    if (!our_own && !their_own) continue;
    if (!our_own || !their_own || !pairing.Pair(our_own, their_own))
      return "only one has '" + name + "'";
  }
  if (const Node node = pairing.Settle()) return "this differs: " + std::string(node.text());

  // Each directive and assertion takes the first partner that fits.
  for (const Node node : ours.children()) {
    if (IsNamed(node)) continue;
    for (const Node other : theirs.children()) {
      Pairing trial = pairing;
      if (IsNamed(other) || !trial.Pair(node, other) || trial.Settle()) continue;
      pairing = std::move(trial);
      break;
    }
  }
  for (const Node node : ours.children()) {
    if (!pairing.partners.contains(node.id()))
      return "this is too much: " + std::string(node.text());
  }
  for (const Node node : theirs.children()) {
    if (!pairing.taken.contains(node.id())) return "this is missing: " + std::string(node.text());
  }
  return {};
}

}  // namespace umber::test
