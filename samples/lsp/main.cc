// SPDX-License-Identifier: Apache-2.0
//
// umber-lsp: a language server for WGSL and WESL, on standard input and output. It handles one
// message at a time. docs/editors.md is its manual.
#include <algorithm>
#include <exception>
#include <iostream>
#include <string>
#include <utility>

#include "samples/cli/files.h"
#include "samples/lsp/diagnostics.h"
#include "samples/lsp/requests.h"
#include "samples/lsp/uri.h"
#include "umber/version.h"

namespace umber::lsp {
namespace {

class Server {
 public:
  // Returns the exit status.
  int Run() {
    while (!has_exited_) {
      std::optional<Json> id = Json();  // Null until it is known, and nothing for a notification.
      try {
        const std::optional<Json> message = ReadMessage(std::cin);
        if (!message) break;
        Handle(*message, id);
      } catch (const ProtocolError& error) {
        Fail(id, error.code, error.what());
      } catch (const Json::exception& error) {
        Fail(id, ErrorCode::kInvalidParams, error.what());
      } catch (const std::exception& error) {
        Fail(id, ErrorCode::kRequestFailed, error.what());
      }
    }
    return is_shut_down_ ? 0 : 1;
  }

 private:
  static constexpr int kErrorMessage = 1;

  static void Notify(const char* method, Json params) {
    WriteMessage(std::cout, {{"method", method}, {"params", std::move(params)}});
  }

  static void Fail(const std::optional<Json>& id, ErrorCode code, const std::string& message) {
    if (!id) return Notify("window/logMessage", {{"type", kErrorMessage}, {"message", message}});
    WriteMessage(std::cout, {{"id", *id}, {"error", {{"code", code}, {"message", message}}}});
  }

  void Handle(const Json& message, std::optional<Json>& id) {
    if (message.contains("id")) id = message["id"];
    if (!message.contains("method") || !message["method"].is_string()) {
      if (message.contains("result") || message.contains("error")) return;
      throw ProtocolError(ErrorCode::kInvalidRequest, "a message needs a method");
    }
    const auto method = message["method"].get<std::string>();
    const Json none = Json::object();
    const Json& params = message.contains("params") ? message["params"] : none;
    if (message.contains("id")) {
      Json result = Answer(method, params);
      return WriteMessage(std::cout, {{"id", message["id"]}, {"result", std::move(result)}});
    }
    id.reset();
    has_exited_ = method == "exit";
    if (is_initialized_) Observe(method, params);
  }

  Json Answer(const std::string& method, const Json& params) {
    if (is_shut_down_) throw ProtocolError(ErrorCode::kInvalidRequest, "the server is shut down");
    if (method == "initialize" && !is_initialized_) return Initialize(params);
    if (!is_initialized_)
      throw ProtocolError(ErrorCode::kNotInitialized, "'initialize' comes first");
    is_shut_down_ = method == "shutdown";
    if (is_shut_down_) return nullptr;
    const Handler handler = HandlerOf(method);
    if (handler == nullptr)
      throw ProtocolError(ErrorCode::kUnknownMethod, "there is no method '" + method + "'");
    return handler(documents_, params);
  }

  Json Initialize(const Json& params) {
    for (const Json& offered :
         params.value("/capabilities/general/positionEncodings"_json_pointer, Json())) {
      if (offered == "utf-8") documents_.encoding = Encoding::kUtf8;
    }
    for (const auto& place : {"/workspaceFolders/0/uri"_json_pointer, "/rootUri"_json_pointer}) {
      if (params.contains(place) && params[place].is_string())
        documents_.root = FileOfUri(params[place].get<std::string>());
    }
    Show(documents_.Configure(params.value("initializationOptions", Json())));
    is_initialized_ = true;
    return {{"capabilities", Capabilities(documents_.encoding)},
            {"serverInfo", {{"name", "umber-lsp"}, {"version", UMBER_VERSION}}}};
  }

  void Observe(const std::string& method, const Json& params) {
    if (method == "textDocument/didOpen") {
      const Json& item = params.at("textDocument");
      PublishWithUsers(
          documents_.Open({item.at("uri"), item.at("text"), item.value("version", Json())}));
    } else if (method == "textDocument/didChange") {
      Change(documents_.Find(params), params);
    } else if (method == "textDocument/didClose") {
      const std::string uri = documents_.Find(params).uri;
      documents_.Close(uri);
      Notify("textDocument/publishDiagnostics", {{"uri", uri}, {"diagnostics", Json::array()}});
      PublishAll();
    } else if (method == "workspace/didChangeConfiguration") {
      const Json& settings = params.at("settings");
      if (!settings.is_object() || settings.empty()) return;
      Show(documents_.Configure(settings.value("umber", settings)));
      PublishAll();
    } else if (method == "textDocument/didSave" || method == "workspace/didChangeWatchedFiles") {
      documents_.Reload();
      PublishAll();
    }
  }

  void Change(Document& document, const Json& params) {
    std::string text = document.text;
    for (const Json& change : params.at("contentChanges")) {
      size_t begin = 0;
      size_t end = text.size();
      if (change.contains("range")) {
        const Lines lines(text, documents_.encoding);
        begin = lines.OffsetOf(change["range"].at("start"));
        end = std::max<size_t>(begin, lines.OffsetOf(change["range"].at("end")));
      }
      text.replace(begin, end - begin, change.at("text").get<std::string>());
    }
    document.text = std::move(text);
    document.version = params.at("textDocument").value("version", Json());
    documents_.Update(document);
    PublishWithUsers(document);
  }

  void PublishWithUsers(Document& document) {
    Publish(document);
    for (auto& [uri, other] : documents_.open) {
      // Only a file with a path in it can depend on another.
      const bool may_use_it = other.sources ? other.sources->contains(document.path)
                                            : other.text.find("::") != std::string::npos;
      if (&other != &document && may_use_it) Publish(other);
    }
  }

  void Publish(Document& document) {
    Json params = {{"uri", document.uri}, {"diagnostics", DiagnosticsOf(documents_, document)}};
    if (document.version.is_number()) params["version"] = document.version;
    Notify("textDocument/publishDiagnostics", std::move(params));
  }

  void PublishAll() {
    for (auto& [uri, document] : documents_.open) Publish(document);
  }

  static void Show(const std::vector<std::string>& problems) {
    for (const std::string& problem : problems)
      Notify("window/showMessage", {{"type", kErrorMessage}, {"message", problem}});
  }

  Documents documents_;
  bool is_initialized_ = false;
  bool is_shut_down_ = false;
  bool has_exited_ = false;
};

}  // namespace
}  // namespace umber::lsp

int main(int argc, char** argv) try {
  const std::string flag = argc > 1 ? argv[1] : "--stdio";
  if (flag != "--stdio") {
    std::cout << "umber-lsp " UMBER_VERSION "\n";
    if (flag != "--version")
      std::cout << "A language server for WGSL and WESL. An editor starts it, with no arguments.\n";
    return flag == "--version" || flag == "--help" ? 0 : 2;
  }
  umber::cli::PrepareStandardStreams();
  std::ios::sync_with_stdio(false);
  return umber::lsp::Server().Run();
} catch (const std::exception& error) {
  std::cerr << "umber-lsp: " << error.what() << "\n";
  return 1;
}
