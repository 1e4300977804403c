// SPDX-License-Identifier: Apache-2.0
//
// One WESL file, parsed for all features at once.
#ifndef UMBER_SRC_LINK_SYNTAX_PARSED_FILE_H_
#define UMBER_SRC_LINK_SYNTAX_PARSED_FILE_H_

#include <string>
#include <string_view>
#include <vector>

#include "src/ast/module.h"
#include "src/base/arena.h"
#include "src/link/syntax/wesl.h"
#include "umber/diagnostic.h"
#include "umber/project.h"

namespace umber::link {

// It never changes once it is made, so any number of links may read it at once. With `keep_syntax`,
// `module.tokens` covers its text, even if it has errors.
struct ParsedFile {
  ParsedFile(SourceFile file, const ProjectOptions& options);

  Arena arena;
  ast::Module module;
  WeslSyntax syntax;
  std::string name;
  // In source order, with offsets in `module.sources`. If the file parses, these count only where
  // the code that holds them is used: an attribute or a literal may be for some other compiler.
  std::vector<Diagnostic> diagnostics;
  bool parses = false;
};

// Whether the text around this diagnostic still has the form that the grammar wants.
bool FitsGrammar(const Diagnostic& diagnostic);

}  // namespace umber::link

#endif  // UMBER_SRC_LINK_SYNTAX_PARSED_FILE_H_
