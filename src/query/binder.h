// SPDX-License-Identifier: Apache-2.0
//
// From names to declarations, for all features at once.
//
// The compiler sees one variant, and only the items that its root reaches. A rename must see
// everything, so this works on the files as written. A name may then have several declarations.
#ifndef UMBER_SRC_QUERY_BINDER_H_
#define UMBER_SRC_QUERY_BINDER_H_

#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "src/query/files.h"
#include "src/query/source.h"

namespace umber::query {

// A declaration, or a module as the root of its tree.
struct Target {
  friend bool operator==(const Target&, const Target&) = default;
  friend bool operator<(const Target& a, const Target& b) {
    return a.source != b.source ? a.source->path < b.source->path : a.node.id() < b.node.id();
  }

  const Source* source;
  Node node;
};
using Targets = std::set<Target>;
using Path = std::span<const std::string_view>;

std::vector<std::string_view> SegmentsOf(List<link::Segment> segments);

// One word of the source that names something.
struct Occurrence {
  Span span;
  Targets targets;  // Empty if it is predeclared or unknown.
  bool is_declaration = false;
  bool is_member = false;
};

// It must not outlive an edit.
class Binder {
 public:
  explicit Binder(Files& files) : files_(files) {}

  // In source order.
  const std::vector<Occurrence>& OccurrencesIn(const Source& source);
  const Occurrence* OccurrenceAt(const Source& source, uint32_t offset);

  // What a name or a path means in the code at `offset`.
  Targets Find(const Source& user, Path path, uint32_t offset);
  // The module that a path leads to, whether or not it has a file. In code, unlike in an import, a
  // path may start with an imported name.
  std::set<std::string> ModulesAt(const Source& user, Path path, bool is_in_code);
  // The structures at the heart of the type of a declaration or an expression: under any arrays and
  // pointers. That is all that a member's name depends on, and no operator makes a structure.
  Targets StructuresOf(const Source& source, Node node);

 private:
  std::string ModuleAt(const Source& user, Path path);
  void AddItems(const Source* module, std::string_view name, bool is_own, Targets& found);
  void AddImported(const Source& user, const link::Import& import, Targets& found);
  Targets FindModules(const Source& user, Path path, bool is_in_code);
  Targets FindMembers(const Source& source, Node access);
  Targets WorkOutStructures(const Source& source, Node node);
  Targets Twins(const Source& source, Node declaration);
  void AddImports(const Source& source, std::vector<Occurrence>& list);
  void AddPath(const Source& source, Node identifier, std::vector<Occurrence>& list);

  Files& files_;
  std::map<const Source*, std::vector<Occurrence>> occurrences_;
  std::map<Target, Targets> structures_;
  std::set<const link::Import*> open_imports_;  // Those that are being followed.
  uint32_t depth_ = 0;                          // Of `StructuresOf`.
};

}  // namespace umber::query

#endif  // UMBER_SRC_QUERY_BINDER_H_
