// SPDX-License-Identifier: Apache-2.0
//
// Makes a tree's index.
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "src/api/program_data.h"
#include "src/base/diagnostics.h"
#include "src/base/out_of_memory.h"
#include "src/syntax/index.h"
#include "umber/syntax.h"

namespace umber::syntax {
namespace {

TokenKind KindOfToken(ast::SourceTokenKind kind) {
  switch (kind) {
    case ast::SourceTokenKind::kIdentifier: return TokenKind::kIdentifier;
    case ast::SourceTokenKind::kKeyword: return TokenKind::kKeyword;
    case ast::SourceTokenKind::kLiteral: return TokenKind::kLiteral;
    case ast::SourceTokenKind::kPunctuation: return TokenKind::kPunctuation;
    case ast::SourceTokenKind::kTemplateBracket: return TokenKind::kTemplateBracket;
    case ast::SourceTokenKind::kComment: return TokenKind::kComment;
    case ast::SourceTokenKind::kInvalid: break;
  }
  return TokenKind::kInvalid;
}

void FillIndex(Index& index) {
  ReadRows(index);
  index.positions.Fill();
  for (uint32_t id = 1; id < index.rows.size(); ++id) {
    index.nodes_by_offset.Add(index.rows[id].span, id);
  }
  index.nodes_by_offset.Finish();

  Vector<Token> tokens(index.arena, index.module.tokens.size());
  for (const ast::SourceToken& token : index.module.tokens) {
    tokens.Push(index.TokenOf(KindOfToken(token.kind), token.span));
  }
  index.tokens = tokens.list();
}

std::shared_ptr<const Index> MakeIndex(const Program& program) {
  if (!ProgramAccess::HasModule(program)) return nullptr;
  auto index = std::make_shared<Index>(program, ProgramAccess::ModuleOf(program),
                                       ProgramAccess::OptionsOf(program).memory_budget);
  index->diagnostics =
      Collect(index->arena, index->module.sources, [&](Diagnostics&) { FillIndex(*index); });
  return index;
}

}  // namespace

Tree::Tree(const Program& program) : index_(GuardMemory([&] { return MakeIndex(program); })) {}

bool Tree::ok() const { return diagnostics().empty(); }

std::span<const Diagnostic> Tree::diagnostics() const {
  if (index_ == nullptr) return {&OutOfMemoryDiagnostic(), 1};
  return index_->diagnostics;
}

Node Tree::root() const { return ok() ? index_->NodeOf(0) : Node(); }

Node Tree::NodeAt(uint32_t offset, size_t file) const {
  if (!ok()) return {};
  const List<SourceMap::File> files = index_->module.sources.files();
  if (file >= files.size() || offset >= files[file].text.size()) return {};
  return index_->NodeOf(index_->nodes_by_offset.Find(files[file].begin + offset).value_or(kNoRow));
}

}  // namespace umber::syntax
