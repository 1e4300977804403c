// SPDX-License-Identifier: Apache-2.0
//
// The open documents, and the way between the protocol's URIs and the library's paths.
#ifndef SAMPLES_LSP_DOCUMENTS_H_
#define SAMPLES_LSP_DOCUMENTS_H_

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "samples/cli/project/workspace.h"
#include "samples/lsp/lines.h"
#include "samples/lsp/protocol.h"
#include "umber/query.h"

namespace umber::lsp {

struct Document {
  std::string uri;
  std::string text;
  Json version;
  std::string path = {};
  std::string problem = {};  // Why its package cannot be used.
  // The paths that its last check read. It is absent if that failed, since any file may cure it.
  std::optional<std::set<std::string>> sources = {};
};

class Documents {
 public:
  // Starts afresh from the disk, with these settings. Those that are wrong are left out, and
  // returned as messages.
  std::vector<std::string> Configure(const Json& settings);
  std::vector<std::string> Reload() { return Configure(settings_); }

  Document& Open(Document document);
  void Update(const Document& document);
  void Close(const std::string& uri);
  // By the `textDocument` of a message. Throws ProtocolError unless it is open.
  Document& Find(const Json& params);

  // A path in each package that has an open document or, with none open, in the root folder.
  std::vector<std::string> PackagePaths();
  std::string UriOf(const std::string& path);
  // It lasts until the next change of any document.
  const Lines& LinesOf(const std::string& path);
  Json RangeOf(const query::Place& place) {
    return LinesOf(place.path).RangeOf(place.begin, place.end);
  }
  Json LocationOf(const query::Place& place) {
    return {{"uri", UriOf(place.path)}, {"range", RangeOf(place)}};
  }

  query::Session& session() { return *session_; }

  std::map<std::string, Document> open;  // By URI.
  Encoding encoding = Encoding::kUtf16;
  std::string root;  // The folder that relative paths in the settings start from.
  std::vector<std::string> lints;

 private:
  void Locate(Document& document);
  // Makes a session for the open documents, with the features that their packages ask for.
  void StartSession();

  Json settings_;
  query::Settings chosen_;
  std::set<std::string> package_features_;
  std::unique_ptr<cli::Workspace> workspace_;
  std::unique_ptr<query::Session> session_;
  std::map<std::string, Lines> lines_;
};

}  // namespace umber::lsp

#endif  // SAMPLES_LSP_DOCUMENTS_H_
