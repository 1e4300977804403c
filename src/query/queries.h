// SPDX-License-Identifier: Apache-2.0
//
// The work behind the calls of umber/query.h. All of it may throw std::bad_alloc.
#ifndef UMBER_SRC_QUERY_QUERIES_H_
#define UMBER_SRC_QUERY_QUERIES_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "src/ast/names/predeclared.h"
#include "src/query/binder.h"
#include "src/query/files.h"
#include "umber/query.h"

namespace umber::query {

// A question about one file.
struct Question {
  Files& files;
  const Source& source;
  Binder binder{files};
};

// symbols.cc
Symbol SymbolOf(const Target& target);
std::optional<SymbolKind> KindOf(const ast::Predeclared& predeclared);
std::vector<Symbol> FindNames(Question& question);
void AddOutline(const Source& source, std::vector<Symbol>& outline);
std::vector<Place> FindInactiveCode(const Source& source, const Settings& settings);
// Those that the features keep, if any is.
std::vector<Target> PreferActive(const Targets& targets, const Settings& settings);

// references.cc
std::vector<Symbol> FindReferences(Question& question, uint32_t offset);
Answer<Place> PlanRename(Question& question, uint32_t offset, std::string_view name);

// hover.cc
std::vector<Description> DescribeAt(Question& question, uint32_t offset);
std::vector<Description> FindInferredTypes(Question& question);
std::vector<Signature> FindSignatures(Question& question, uint32_t offset);

// completion.cc
std::vector<Symbol> FindCompletions(Question& question, uint32_t offset);

// builtins.cc. Both are empty unless `name` is a builtin function.
std::string_view SummaryOfBuiltin(std::string_view name);
std::vector<std::string> OverloadsOfBuiltin(std::string_view name);

}  // namespace umber::query

#endif  // UMBER_SRC_QUERY_QUERIES_H_
