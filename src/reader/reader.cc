// SPDX-License-Identifier: Apache-2.0

#include "src/reader/reader.h"

#include "src/reader/parser.h"
#include "src/reader/text.h"

namespace umber::reader {

std::optional<ast::Omissions> Read(List<SourceFile> files, ReadOptions options, ast::Module& module,
                                   Arena& arena, Diagnostics& diagnostics) {
  bool is_text = true;
  for (const SourceFile& file : files) {
    const size_t count = module.sources.files().size();
    is_text &= LoadFile(file, kNowhere, module.sources, arena, diagnostics).has_value();
    if (module.sources.files().size() == count) break;  // It passed the size limit.
  }
  if (!is_text) return std::nullopt;

  ast::Builder builder(module, module.sources.next_offset(), arena, diagnostics);
  Parser parser(builder, options, nullptr);
  for (const SourceMap::File& file : module.sources.files()) {
    parser.Start(file);
    parser.ParseFile();
  }
  builder.Finish();
  const ast::Omissions omissions = parser.omissions();
  if (omissions.are_unknown && !options.keep_syntax) return std::nullopt;
  return omissions;
}

}  // namespace umber::reader
