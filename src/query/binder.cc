// SPDX-License-Identifier: Apache-2.0

#include "src/query/binder.h"

#include <algorithm>

#include "src/link/limits.h"

namespace umber::query {
namespace {

// Answers are kept, and uses are asked about in source order, so real code stays far below this.
constexpr uint32_t kMostTypeSteps = 200;

std::vector<std::string_view> SplitPath(std::string_view path) {
  std::vector<std::string_view> texts;
  for (size_t end = 0; end != std::string_view::npos;
       path.remove_prefix(std::min(path.size(), end + 2))) {
    end = path.find("::");
    texts.push_back(path.substr(0, end));
  }
  return texts;
}

std::string_view BoundName(const Source& source, const link::Import& import) {
  return import.name != ast::Symbol::kNone ? source.TextOf(import.span) : "";
}

}  // namespace

std::vector<std::string_view> SegmentsOf(List<link::Segment> segments) {
  std::vector<std::string_view> texts;
  for (const link::Segment& segment : segments) texts.push_back(segment.text);
  return texts;
}

std::string Binder::ModuleAt(const Source& user, Path path) {
  if (path.empty()) return {};
  const std::string_view package = std::string_view(user.path).substr(0, user.path.find('/'));
  std::string module(path[0] == "super" ? ModuleOfPath(user.path) : package);
  if (path[0] != "super" && path[0] != "package") {
    module = files_.loader.find_package ? files_.loader.find_package(package, path[0])
                                        : std::string(path[0]);
    if (module.empty()) return {};
  }
  for (const std::string_view segment : path.subspan(path[0] == "super" ? 0 : 1)) {
    if (segment != "super") {
      module.append("/").append(segment);
    } else if (const size_t slash = module.rfind('/'); slash != std::string::npos) {
      module.resize(slash);
    } else {
      return {};
    }
  }
  return module;
}

std::set<std::string> Binder::ModulesAt(const Source& user, Path path, bool is_in_code) {
  std::set<std::string> modules;
  for (const link::Import& import : user.parsed.syntax.imports.list()) {
    if (!is_in_code || path.empty() || BoundName(user, import) != path[0]) continue;
    std::vector<std::string_view> whole = SegmentsOf(import.path);
    whole.insert(whole.end(), path.begin() + 1, path.end());
    modules.insert(ModuleAt(user, whole));
  }
  if (modules.empty()) modules.insert(ModuleAt(user, path));
  modules.erase("");
  return modules;
}

Targets Binder::FindModules(const Source& user, Path path, bool is_in_code) {
  Targets found;
  for (const std::string& module : ModulesAt(user, path, is_in_code)) {
    if (const Source* source = files_.SourceOfModule(module))
      found.insert({source, source->root()});
  }
  return found;
}

void Binder::AddImported(const Source& user, const link::Import& import, Targets& found) {
  if (open_imports_.size() > link::kMostReexports || !open_imports_.insert(&import).second) return;
  const std::vector<std::string_view> path = SegmentsOf(import.path);
  AddItems(files_.SourceOfModule(ModuleAt(user, Path(path).first(path.size() - 1))), path.back(),
           false, found);
  open_imports_.erase(&import);
}

void Binder::AddItems(const Source* module, std::string_view name, bool is_own, Targets& found) {
  if (module == nullptr) return;
  if (const auto named = module->items.find(name); named != module->items.end()) {
    for (const Node node : named->second) found.insert({module, node});
  }
  for (const link::Import& import : module->parsed.syntax.imports.list()) {
    if ((is_own || import.is_public) && BoundName(*module, import) == name)
      AddImported(*module, import, found);
  }
}

Targets Binder::Find(const Source& user, Path path, uint32_t offset) {
  Targets found;
  if (path.empty()) return found;
  if (path.size() > 1) {
    for (const Target& module : FindModules(user, path.first(path.size() - 1), true)) {
      AddItems(module.source, path.back(), false, found);
    }
    return found;
  }
  bool is_certain = false;
  for (const Node local : user.FindLocals(path[0], offset, is_certain))
    found.insert({&user, local});
  if (!is_certain) AddItems(&user, path[0], true, found);
  if (!found.empty()) return found;
  for (const link::Import& import : user.parsed.syntax.imports.list()) {
    if (import.name != ast::Symbol::kNone) continue;
    AddItems(files_.SourceOfModule(ModuleAt(user, SegmentsOf(import.path))), path[0], false, found);
  }
  return found;
}

Targets Binder::StructuresOf(const Source& source, Node node) {
  if (!node || depth_ == kMostTypeSteps) return {};
  // The empty entry ends a cycle.
  const auto [entry, is_new] = structures_.try_emplace({&source, node});
  if (is_new) {
    ++depth_;
    entry->second = WorkOutStructures(source, node);
    --depth_;
  }
  return entry->second;
}

Targets Binder::WorkOutStructures(const Source& source, Node node) {
  Targets found;
  const auto add_those_of = [&](const Targets& targets) {
    for (const Target& target : targets) found.merge(StructuresOf(*target.source, target.node));
  };
  switch (node.kind()) {
    case Kind::kStruct: return {{&source, node}};
    case Kind::kUnary: return StructuresOf(source, node.child(Role::kOperand));
    case Kind::kIndex: return StructuresOf(source, node.child(Role::kObject));
    case Kind::kMemberAccess: add_those_of(FindMembers(source, node)); break;
    case Kind::kIdentifier:
      add_those_of(Find(source, SplitPath(node.name()), SpanOf(node).begin));
      for (const Node argument : node.children()) found.merge(StructuresOf(source, argument));
      break;
    case Kind::kCall: {
      const Node callee = node.child(Role::kCallee);
      found = StructuresOf(source, callee);
      if (found.empty() && (callee.name() == "array" || callee.name() == "workgroupUniformLoad")) {
        found = StructuresOf(source, node.child(Role::kArgument));
      }
      break;
    }
    default:
      if (const Node type = node.child(Role::kType)) return StructuresOf(source, type);
      return StructuresOf(source, node.child(Role::kInitializer));
  }
  return found;
}

Targets Binder::FindMembers(const Source& source, Node access) {
  Targets found;
  for (const Target& structure : StructuresOf(source, access.child(Role::kObject))) {
    for (const Node member : structure.node.children()) {
      if (member.kind() == Kind::kMember && member.name() == access.name())
        found.insert({structure.source, member});
    }
  }
  return found;
}

// A declaration, and those that stand in its place under other features.
Targets Binder::Twins(const Source& source, Node declaration) {
  Targets twins = {{&source, declaration}};
  if (declaration.kind() == Kind::kMember) {
    for (const Node member : declaration.parent().children()) {
      if (member.kind() == Kind::kMember && member.name() == declaration.name())
        twins.insert({&source, member});
    }
  } else if (ItemOf(declaration) == declaration) {
    AddItems(&source, declaration.name(), true, twins);
  }
  return twins;
}

void Binder::AddImports(const Source& source, std::vector<Occurrence>& list) {
  for (const link::Import& import : source.parsed.syntax.imports.list()) {
    const std::vector<std::string_view> path = SegmentsOf(import.path);
    for (size_t i = 0; i < path.size(); ++i) {
      Targets targets;
      const bool is_last = i + 1 == path.size() && import.name != ast::Symbol::kNone;
      if (is_last) AddImported(source, import, targets);
      if (targets.empty()) targets = FindModules(source, Path(path).first(i + 1), false);
      list.push_back({import.path[i].span, targets});
      if (is_last) list.push_back({import.span, targets});
    }
  }
}

void Binder::AddPath(const Source& source, Node identifier, std::vector<Occurrence>& list) {
  const std::vector<std::string_view> path = SplitPath(identifier.name());
  const uint32_t begin = SpanOf(identifier).begin;
  for (size_t i = 0, token = source.TokensBefore(begin); i < path.size() && source.IsWord(token);
       ++i, token += 2) {
    list.push_back({source.tokens[token].span,
                    i + 1 == path.size() ? Find(source, path, begin)
                                         : FindModules(source, Path(path).first(i + 1), true)});
  }
}

const std::vector<Occurrence>& Binder::OccurrencesIn(const Source& source) {
  const auto [entry, is_new] = occurrences_.try_emplace(&source);
  std::vector<Occurrence>& list = entry->second;
  if (!is_new) return list;
  AddImports(source, list);
  for (const Node node : source.root().descendants()) {
    if (node.name().empty()) continue;
    if (node.is_declaration()) {
      StructuresOf(source, node);  // So that a long chain of `let`s needs no deep recursion.
      list.push_back({NameSpanOf(node), Twins(source, node), true, node.kind() == Kind::kMember});
    } else if (node.kind() == Kind::kIdentifier) {
      AddPath(source, node, list);
    } else if (node.kind() == Kind::kMemberAccess) {
      list.push_back({NameSpanOf(node), FindMembers(source, node), false, true});
    }
  }
  const auto begin = [](const Occurrence& each) { return each.span.begin; };
  std::ranges::sort(list, {}, begin);
  list.erase(std::ranges::unique(list, {}, begin).begin(), list.end());
  return list;
}

const Occurrence* Binder::OccurrenceAt(const Source& source, uint32_t offset) {
  for (const Occurrence& occurrence : OccurrencesIn(source)) {
    if (Touches(occurrence.span, offset)) return &occurrence;
  }
  return nullptr;
}

}  // namespace umber::query
