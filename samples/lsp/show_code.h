// SPDX-License-Identifier: Apache-2.0
//
// The command `umber.generate`, with which an editor shows the code for a target.
#ifndef SAMPLES_LSP_SHOW_CODE_H_
#define SAMPLES_LSP_SHOW_CODE_H_

#include "samples/lsp/documents.h"

namespace umber::lsp {

// The code in `format` of the entry point at `position`, as a string. With no entry point there, it
// is that of the only one or, in WGSL, of the whole module.
Json ShowCode(Documents& documents, const Json& params);

}  // namespace umber::lsp

#endif  // SAMPLES_LSP_SHOW_CODE_H_
