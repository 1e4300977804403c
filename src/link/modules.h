// SPDX-License-Identifier: Apache-2.0
//
// The modules of one link, and the paths between them. A file is asked for only when a name that is
// in use leads to it.
#ifndef UMBER_SRC_LINK_MODULES_H_
#define UMBER_SRC_LINK_MODULES_H_

#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "src/base/arena.h"
#include "src/base/diagnostics.h"
#include "src/base/map.h"
#include "src/base/source_map.h"
#include "src/base/text_key.h"
#include "src/base/vector.h"
#include "src/link/file_cache.h"
#include "src/link/unit.h"

namespace umber::link {

// The parsed files that a linked program points into.
using FileList = std::vector<std::shared_ptr<const ParsedFile>>;

inline constexpr std::string_view kConstantsModule = "constants";

// A function that returns null has reported why, unless it says otherwise.
class Modules {
 public:
  // Each file that is loaded is added to `sources` and `used`.
  Modules(FileCache& cache, Features& features, SourceMap& sources, FileList& used, Arena& arena,
          Diagnostics& diagnostics);

  Unit* LoadRoot(std::string_view path);
  // Its items come before those of any file for the module `constants`.
  Unit* AddConstants(const std::shared_ptr<const ParsedFile>& file);
  List<Unit*> units() const { return units_.list(); }

  // The item that a name or path in the code of `user` means. Nothing if the module does not bind
  // it, so that it can only be predeclared.
  std::optional<Item*> LookUp(const Unit& user, const ast::Identifier& name);
  // The item that a named import binds.
  Item* Follow(const Unit& user, const Import& import);
  Unit* FindModule(const Unit& user, List<Segment> module);
  // Reports two meanings for one name. Returns whether there is at most one.
  bool CheckBinding(const Unit& user, const Unit::Binding& binding);
  // Returns `find()`, which calls one of the above, and reports nothing.
  template <typename Find>
  auto Quietly(Find find) {
    const bool was_quiet = std::exchange(is_quiet_, true);
    const auto found = find();
    is_quiet_ = was_quiet;
    return found;
  }

  // Whether a wildcard of this module brings in `name`.
  static bool Exports(const Unit& unit, std::string_view name);

 private:
  struct Loaded {
    Unit* unit;
    std::string_view error;
    bool is_reported;
  };

  template <typename... Pieces>
  Report Error(Span span, const char* code, std::string_view format, Pieces... pieces) {
    return is_quiet_ ? Report(nullptr) : diagnostics_.Error(span, code, format, pieces...);
  }

  // modules.cc
  Unit* AddUnit(const std::shared_ptr<const ParsedFile>& file, std::string_view path);
  std::string_view Anchor(const Unit& user, List<Segment> module);
  Loaded Load(std::string_view path, Span span);
  void ReportMissingModule(const Unit& user, List<Segment> module, std::string_view path);

  // lookup.cc
  List<Segment> Split(const Unit& user, const ast::Identifier& name);
  Item* FindItem(const Unit& user, List<Segment> path);
  Unit* FindOwner(const Unit& user, List<Segment> path);
  std::optional<Item*> LookUpInWildcards(const Unit& user, const ast::Identifier& name);
  void ReportMissingItem(const Unit& user, List<Segment> path, const Unit& owner);

  FileCache& cache_;
  Features& features_;
  SourceMap& sources_;
  FileList& used_;
  Arena& arena_;
  Diagnostics& diagnostics_;
  Map<TextKey, Loaded> by_path_;
  Vector<Unit*> units_;
  Unit* constants_ = nullptr;
  Vector<char> path_;  // What `Anchor` returned last.
  bool is_quiet_ = false;
};

// A piece of a message: a path as its author wrote it.
struct WrittenPath {
  List<Segment> segments;

  void operator()(Formatter& out) const {
    for (const Segment& segment : segments)
      out << (&segment == segments.data() ? "" : "::") << segment.text;
  }
};

}  // namespace umber::link

#endif  // UMBER_SRC_LINK_MODULES_H_
