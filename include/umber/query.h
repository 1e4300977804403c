// SPDX-License-Identifier: Apache-2.0
//
// What an editor asks about WGSL and WESL, broken or not. It needs the part `query`.
//
// Files go by their paths, as in umber/project.h, and places by offsets in bytes. Later releases
// may add enumerators and fields, at the end.
#ifndef UMBER_QUERY_H_
#define UMBER_QUERY_H_

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "umber/diagnostic.h"
#include "umber/export.h"
#include "umber/program.h"
#include "umber/project.h"

namespace umber::query {

enum class SymbolKind : uint8_t {
  kModule,
  kFunction,
  kStruct,
  kType,
  kMember,
  kParameter,
  kVariable,
  kValue,     // A `let`.
  kConstant,  // A `const` or an `override`.
  kEnumerant,
  kAttribute,
  kKeyword,
};

struct Place {
  std::string path;
  uint32_t begin = 0;
  uint32_t end = 0;
};

// A name: one that is declared, used or offered.
struct Symbol {
  std::string name;
  SymbolKind kind = SymbolKind::kVariable;
  std::string detail = {};  // Its declaration, as one line of code.
  Place place = {};         // Of the name.
  Place whole = {};         // In an outline, of the declaration.
  bool is_declaration = false;
  bool is_predeclared = false;
};

struct Description {
  Place place;
  std::string code;
  std::string text = {};  // Markdown.
};

struct Signature {
  std::string code;
  std::string text;
  std::vector<std::string> parameters;  // Each is a part of `code`.
  uint32_t argument = 0;                // Which one is being written.
};

template <typename Item>
struct Answer {
  bool ok = false;  // Having nothing to say is no failure.
  std::vector<Diagnostic> diagnostics;
  std::vector<Item> items = {};
};

struct Settings {
  LinkOptions link = {};
  bool wesl = false;  // Whether `.wgsl` files are WESL too.
  ParseOptions parse = {};
};

// The files of a project while they are edited. Only one thread may use it at a time.
class UMBER_API Session {
 public:
  explicit Session(ProjectLoader loader, const Settings& settings = {});

  // `text` stands for the file until `Forget`, after which the loader is asked again. The first
  // returns false if memory runs out.
  bool SetText(std::string_view path, std::string_view text);
  void Forget(std::string_view path);
  // The loader's name for the file, and the text that offsets count in. They last until the file is
  // set or forgotten. Both are empty if there is no such file.
  SourceFile File(std::string_view path);

  // Parses or links the file. The program's files are named by their paths.
  Program Check(std::string_view path);
  // The code that the features leave out.
  Answer<Place> InactiveCode(std::string_view path);

  Answer<Description> Hover(std::string_view path, uint32_t offset);  // At most one.
  // The type of each declaration that has none written, with the place of its name.
  Answer<Description> InferredTypes(std::string_view path);
  Answer<Symbol> Complete(std::string_view path, uint32_t offset);
  Answer<Signature> Signatures(std::string_view path, uint32_t offset);

  // These see the code of all features, in all packages.
  Answer<Symbol> Definitions(std::string_view path, uint32_t offset);
  Answer<Symbol> References(std::string_view path, uint32_t offset);
  // The places where `name` must be written. It fails if that could change what a name means.
  Answer<Place> Rename(std::string_view path, uint32_t offset, std::string_view name);

  // In source order: each name whose meaning is known.
  Answer<Symbol> Names(std::string_view path);
  // In source order: the module-scope declarations, and the members of each structure.
  Answer<Symbol> Outline(std::string_view path);
  // The outlines of all files that share a project with this one.
  Answer<Symbol> ProjectOutline(std::string_view path);

 private:
  struct Data;
  std::shared_ptr<Data> data_;  // Null if memory ran out.
};

}  // namespace umber::query

#endif  // UMBER_QUERY_H_
