// SPDX-License-Identifier: Apache-2.0
//
// All the places that name one thing, and their renaming.
#include <algorithm>
#include <utility>

#include "src/base/formatter.h"
#include "src/query/queries.h"

namespace umber::query {
namespace {

struct Mention {
  const Source* source;
  const Occurrence* occurrence;
};

bool IsLocal(const Target& target) {
  return target.node.is_declaration() && target.node.kind() != Kind::kMember &&
         ItemOf(target.node) != target.node;
}

// A use that means one declaration under some features, and another under others, ties the two
// together. So `targets` grows until it holds all that must share a name.
std::vector<Mention> FindMentions(Question& question, Targets& targets) {
  std::set<std::string> paths = {question.source.path};
  // Even a file of plain WGSL may be imported.
  if (!std::ranges::all_of(targets, IsLocal)) {
    paths = question.files.AllPaths(question.source.path);
  }
  std::vector<Mention> mentions;
  for (size_t known = 0; known != targets.size();) {
    known = targets.size();
    mentions.clear();
    for (const std::string& path : paths) {
      const std::string_view text = question.files.File(path).text;
      const auto is_spelled = [&](const Target& each) {
        return text.find(each.node.name()) != std::string_view::npos;
      };
      const bool may_mention =
          path == question.source.path || std::ranges::any_of(targets, is_spelled);
      const Source* source = may_mention ? question.files.SourceOf(path) : nullptr;
      if (source == nullptr) continue;
      for (const Occurrence& occurrence : question.binder.OccurrencesIn(*source)) {
        if (std::ranges::none_of(occurrence.targets,
                                 [&](const Target& each) { return targets.contains(each); }))
          continue;
        mentions.push_back({source, &occurrence});
        targets.insert(occurrence.targets.begin(), occurrence.targets.end());
      }
    }
  }
  return mentions;
}

bool IsIdentifier(std::string_view name) {
  const std::string text = "alias " + std::string(name) + " = A;";
  const Source source("", text);
  return source.parsed.parses && source.tokens.size() == 5 && source.TokenText(1) == name;
}

// Whether the new name is in use where it could hide the renamed thing, or be hidden by it.
bool IsTaken(Question& question, const Targets& targets, std::span<const Mention> mentions,
             std::string_view name) {
  std::map<const Source*, Span> regions;
  for (const auto& [source, node] : targets) {
    if (node.kind() == Kind::kMember) {
      for (const Node sibling : node.parent().children()) {
        if (sibling.kind() == Kind::kMember && sibling.name() == name) return true;
      }
    } else if (std::ranges::all_of(targets, IsLocal)) {
      regions[source] = SpanOf(ItemOf(node));
    } else {
      for (const Mention& mention : mentions) regions[mention.source] = {0, UINT32_MAX};
    }
  }
  for (const auto& [source, region] : regions) {
    for (const Occurrence& other : question.binder.OccurrencesIn(*source)) {
      if (!other.is_member && Touches(region, other.span.begin) &&
          source->TextOf(other.span) == name)
        return true;
    }
  }
  return false;
}

// Whether an `as` in this file gives the name, and no other file can see it.
bool IsPrivateAlias(const Source& source, std::string_view name) {
  return std::ranges::any_of(source.parsed.syntax.imports.list(), [&](const link::Import& import) {
    return !import.is_public && source.TextOf(import.span) == name &&
           import.path.back().text != name;
  });
}

Answer<Place> CannotRename(std::string message) {
  return {false, {{Severity::kError, "invalid-edit", std::move(message)}}};
}

}  // namespace

std::vector<Symbol> FindReferences(Question& question, uint32_t offset) {
  const Occurrence* asked = question.binder.OccurrenceAt(question.source, offset);
  if (asked == nullptr || asked->targets.empty()) return {};
  const SymbolKind kind = SymbolOf(*asked->targets.begin()).kind;
  Targets targets = asked->targets;
  std::vector<Symbol> references;
  for (const auto& [source, occurrence] : FindMentions(question, targets)) {
    references.push_back({.name = std::string(source->TextOf(occurrence->span)),
                          .kind = kind,
                          .place = source->PlaceOf(occurrence->span),
                          .is_declaration = occurrence->is_declaration});
  }
  return references;
}

Answer<Place> PlanRename(Question& question, uint32_t offset, std::string_view name) {
  const Occurrence* asked = question.binder.OccurrenceAt(question.source, offset);
  if (asked == nullptr || asked->targets.empty() ||
      !asked->targets.begin()->node.is_declaration()) {
    return CannotRename("only a name that the project declares can be renamed");
  }
  if (!IsIdentifier(name)) return CannotRename(FormatString("'{}' is not an identifier", name));
  const std::string_view old_name = question.source.TextOf(asked->span);
  if (name == old_name) return {.ok = true};

  Targets targets = asked->targets;
  std::vector<Mention> mentions = FindMentions(question, targets);
  // A name that `as` gives belongs to its file, and is renamed apart from the declaration's own.
  const bool is_alias = std::ranges::none_of(
      targets, [&](const Target& each) { return each.node.name() == old_name; });
  if (is_alias && !IsPrivateAlias(question.source, old_name))
    return CannotRename(
        FormatString("'{}' comes from a 'public import', which cannot be renamed", old_name));
  std::erase_if(mentions, [&](const Mention& each) {
    return each.source->TextOf(each.occurrence->span) != old_name ||
           (is_alias && each.source != &question.source);
  });
  if (IsTaken(question, targets, mentions, name)) {
    return CannotRename(FormatString("'{}' is already in use where '{}' is", name, old_name));
  }
  Answer<Place> answer = {.ok = true};
  for (const auto& [source, occurrence] : mentions) {
    if (!source->parsed.parses) {
      return CannotRename(FormatString("'{}' has a syntax error, which may hide a use of '{}'",
                                       question.files.File(source->path).name, old_name));
    }
    answer.items.push_back(source->PlaceOf(occurrence->span));
  }
  return answer;
}

}  // namespace umber::query
