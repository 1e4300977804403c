// SPDX-License-Identifier: Apache-2.0
#include "samples/cli/files.h"

#include "samples/cli/request.h"

namespace umber::cli {

PathParts SplitPath(std::string_view path) {
  constexpr bool kIsWindows = std::filesystem::path::preferred_separator != '/';
  const std::string_view name = path.substr(path.find_last_of(kIsWindows ? "/\\:" : "/") + 1);
  const size_t dot = name.rfind('.');
  const std::string_view stem = dot == 0 ? name : name.substr(0, dot);
  return {path.substr(0, path.size() - name.size()), stem, name.substr(stem.size())};
}

std::filesystem::path ToPath(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}

std::string_view FileContents::text() const {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  return bytes().substr(bytes().starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
}

void WriteOneFile(Destination destination, std::string_view bytes) {
  OutputFiles files;
  files.Write(std::move(destination), bytes);
  files.Commit();
}

void ThrowFileError(std::string_view verb, const std::string& path, std::error_code error) {
  const std::string standard = verb == "read" ? "standard input" : "standard output";
  throw CallError("cannot " + std::string(verb) + " " +
                  (path == "-" ? standard : "'" + path + "'") + ": " + error.message());
}

}  // namespace umber::cli
