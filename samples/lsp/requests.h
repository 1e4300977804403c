// SPDX-License-Identifier: Apache-2.0
//
// The requests about code. Each puts one call of the library into the protocol's terms.
#ifndef SAMPLES_LSP_REQUESTS_H_
#define SAMPLES_LSP_REQUESTS_H_

#include <string_view>

#include "samples/lsp/documents.h"

namespace umber::lsp {

using Handler = Json (*)(Documents& documents, const Json& params);

// Null if there is none.
Handler HandlerOf(std::string_view method);

Json Capabilities(Encoding encoding);

}  // namespace umber::lsp

#endif  // SAMPLES_LSP_REQUESTS_H_
