// SPDX-License-Identifier: Apache-2.0
//
// The library's diagnostics and fixes, in the protocol's terms.
#ifndef SAMPLES_LSP_DIAGNOSTICS_H_
#define SAMPLES_LSP_DIAGNOSTICS_H_

#include "samples/lsp/documents.h"

namespace umber::lsp {

// Errors, warnings and lints, and a hint that dims each stretch of inactive code. It renews
// the document's `sources`.
Json DiagnosticsOf(Documents& documents, Document& document);

// Answers `textDocument/codeAction`.
Json QuickFixes(Documents& documents, const Json& params);

}  // namespace umber::lsp

#endif  // SAMPLES_LSP_DIAGNOSTICS_H_
