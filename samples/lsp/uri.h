// SPDX-License-Identifier: Apache-2.0
//
// Between the protocol's `file:` URIs and the paths of files.
#ifndef SAMPLES_LSP_URI_H_
#define SAMPLES_LSP_URI_H_

#include <string>
#include <string_view>

namespace umber::lsp {

// Empty unless it is a `file:` URI.
std::string FileOfUri(std::string_view uri);
std::string UriOfFile(std::string_view file);

}  // namespace umber::lsp

#endif  // SAMPLES_LSP_URI_H_
