// SPDX-License-Identifier: Apache-2.0
//
// Reads the pieces of WGSL that edits are made of.
#ifndef UMBER_SRC_SYNTAX_FRAGMENTS_H_
#define UMBER_SRC_SYNTAX_FRAGMENTS_H_

#include "src/ast/builder.h"
#include "src/base/vector.h"
#include "src/reader/reader.h"

namespace umber::reader {

// These read the whole of a fragment in the builder's current scope, and add to `out`. After an
// error, which goes to the builder's diagnostics, the module must not be resolved.
ast::Expression* ReadExpression(const Fragment& fragment, ast::Builder& builder);
void ReadStatements(const Fragment& fragment, ast::Builder& builder,
                    Vector<const ast::Statement*>& out);
void ReadAttributes(const Fragment& fragment, ast::Builder& builder, Vector<ast::Attribute>& out);
void ReadParameters(const Fragment& fragment, ast::Builder& builder, Vector<ast::Variable*>& out);
void ReadMembers(const Fragment& fragment, ast::Builder& builder,
                 Vector<ast::MemberDeclaration>& out);
// For use between module-scope declarations. The fragment may open with directives.
void ReadDeclarations(const Fragment& fragment, ast::Builder& builder);

}  // namespace umber::reader

#endif  // UMBER_SRC_SYNTAX_FRAGMENTS_H_
