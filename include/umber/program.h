// SPDX-License-Identifier: Apache-2.0
//
// A parsed and checked WGSL module: WebGPU's createShaderModule.
#ifndef UMBER_PROGRAM_H_
#define UMBER_PROGRAM_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "umber/diagnostic.h"
#include "umber/export.h"
#include "umber/language.h"

namespace umber {

// The most bytes that one call takes for its work, unless the caller says otherwise.
inline constexpr size_t kDefaultMemoryBudget = size_t{384} << 20;

struct ParseOptions {
  ExtensionSet allowed_extensions = ExtensionSet::Default();
  size_t memory_budget = kDefaultMemoryBudget;
  // Keeps the tokens, the comments and the parsed parts of broken code, for umber/syntax.h.
  bool keep_syntax = false;
  Dialect dialect = Dialect::kWebGpu;
};

struct SourceFile {
  std::string_view name;  // What diagnostics and debug information call it.
  std::string_view text;
};

struct EntryPoint {
  std::string_view name;  // Lives as long as the program.
  Stage stage = Stage::kNone;
};

struct SpirvOptions;

// Immutable, cheap to copy, and safe to use from any number of threads at once.
class UMBER_API Program {
 public:
  // Takes a copy of `source`, which must be UTF-8 with no byte order mark. If memory runs out, the
  // program has an `out-of-memory` error, and may have no source.
  static Program Parse(std::string_view source, const ParseOptions& options = {});

  // The same, for one module that is spread over several files. They share one scope, each may
  // start with directives, and no declaration goes on from one to the next.
  static Program ParseFiles(std::span<const SourceFile> files, const ParseOptions& options = {});

  // Translates a SPIR-V module, in either byte order, and checks the result as `Parse` would.
  // `source` is then the module as WGSL. The options are in umber/spirv_reader.h. It needs the part
  // `spirv_reader`.
  static Program FromSpirv(std::span<const uint32_t> words);
  static Program FromSpirv(std::span<const uint32_t> words, const SpirvOptions& options);

  // Whether the module is valid. If not, `diagnostics` holds at least one error.
  bool ok() const;

  // Errors, warnings and information, in source order.
  std::span<const Diagnostic> diagnostics() const;

  // The text of the first file. After a link or a transform that succeeds, it is the module printed
  // as WGSL, which is made when it is first asked for, and is empty if memory runs out.
  std::string_view source() const;

  // The files that positions refer to; after a transform, still the author's. The file of `Parse`
  // has no name. They live as long as the program. Empty if memory runs out.
  std::vector<SourceFile> files() const;

  // In source order. Empty unless `ok`, or if memory runs out.
  std::vector<EntryPoint> entry_points() const;

  // The syntax tree, indented, with resolved types. For people: its form may change. Empty unless
  // `ok`, or if memory runs out.
  std::string DumpAst() const;

 private:
  friend struct ProgramAccess;
  struct Data;

  explicit Program(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

  std::shared_ptr<const Data> data_;  // Null if memory ran out.
};

}  // namespace umber

#endif  // UMBER_PROGRAM_H_
