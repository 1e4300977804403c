// SPDX-License-Identifier: Apache-2.0
//
// The reader: source text to a syntax tree.
#ifndef UMBER_SRC_READER_READER_H_
#define UMBER_SRC_READER_READER_H_

#include <cstdint>
#include <optional>

#include "absl/functional/function_ref.h"
#include "src/ast/builder.h"
#include "src/ast/module.h"
#include "src/base/arena.h"
#include "src/base/diagnostics.h"
#include "src/base/source_map.h"
#include "src/base/span.h"
#include "src/base/vector.h"
#include "umber/program.h"

namespace umber::reader {

struct ReadOptions {
  // Fills in `Module::tokens`, and keeps what has a syntax error in the tree, marked `broken`.
  // Input that passes a limit still leaves no tree, and only the first of its tokens.
  bool keep_syntax = false;
};

// Copies `files` into the arena and fills in `module`, whose `allowed` is set and which has no
// files yet. They share one module scope, and the directives of each apply to all. Returns what
// syntax errors kept from the resolver, or nothing if it should not run.
std::optional<ast::Omissions> Read(List<SourceFile> files, ReadOptions options, ast::Module& module,
                                   Arena& arena, Diagnostics& diagnostics);

// `$0`, `$1` and so on, in a fragment.
struct Placeholder {
  uint32_t number;
  Span span;
  uint32_t depth;  // How deeply the parser has recursed to reach it.
};

// A piece of WGSL for a tree that is being built. Its callbacks make new nodes each time, through
// the same builder, and may read other fragments; the sum of their `depth`s is theirs to bound.
struct Fragment {
  SourceMap::File file;  // From `LoadFile`.
  // For a placeholder that is an operand, a type or a callee. Null after reporting an error.
  absl::FunctionRef<ast::Expression*(const Placeholder&)> expression;
  // For one that is a statement, with or without a `;`. It adds any number of them.
  absl::FunctionRef<void(const Placeholder&, Vector<const ast::Statement*>&)> statements;
};

}  // namespace umber::reader

#endif  // UMBER_SRC_READER_READER_H_
