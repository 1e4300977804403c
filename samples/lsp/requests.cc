// SPDX-License-Identifier: Apache-2.0
#include "samples/lsp/requests.h"

#include <algorithm>
#include <cctype>
#include <set>
#include <utility>

#include "samples/cli/files.h"
#include "samples/format/editor_config.h"
#include "samples/lsp/diagnostics.h"
#include "samples/lsp/show_code.h"
#include "samples/lsp/uri.h"
#include "umber/format.h"

namespace umber::lsp {
namespace {

using query::Symbol;
using query::SymbolKind;

// The protocol's numbers and names for each `SymbolKind`, in its order.
struct KindRow {
  int completion;
  int outline;
  const char* token;
};
constexpr KindRow kKinds[] = {{9, 2, "namespace"},    {3, 12, "function"},  {22, 23, "struct"},
                              {7, 5, "type"},         {5, 8, "property"},   {6, 13, "parameter"},
                              {6, 13, "variable"},    {6, 13, "variable"},  {21, 14, "variable"},
                              {20, 22, "enumMember"}, {10, 7, "decorator"}, {14, 20, "keyword"}};
const KindRow& RowOf(const Symbol& symbol) { return kKinds[static_cast<size_t>(symbol.kind)]; }

std::vector<std::string> TokenTypes() {
  std::vector<std::string> types;
  for (const KindRow& row : kKinds) {
    if (std::ranges::count(types, row.token) == 0) types.emplace_back(row.token);
  }
  return types;
}

template <typename Item>
std::vector<Item> ItemsOf(query::Answer<Item> answer) {
  if (answer.ok) return std::move(answer.items);
  throw std::runtime_error(answer.diagnostics.empty() ? "out of memory"
                                                      : answer.diagnostics[0].message);
}

// Asks about the document and the position that `params` name.
auto AskAt(Documents& documents, const Json& params, auto question, auto... more) {
  const std::string& path = documents.Find(params).path;
  const uint32_t offset = documents.LinesOf(path).OffsetOf(params.at("position"));
  return ItemsOf((documents.session().*question)(path, offset, more...));
}

Json Markdown(const std::string& text) { return {{"kind", "markdown"}, {"value", text}}; }

Json Hover(Documents& documents, const Json& params) {
  const auto found = AskAt(documents, params, &query::Session::Hover);
  if (found.empty()) return nullptr;
  return {{"contents", Markdown("```wgsl\n" + found[0].code + "\n```\n" + found[0].text)},
          {"range", documents.RangeOf(found[0].place)}};
}

Json Completion(Documents& documents, const Json& params) {
  Json items = Json::array();
  for (const Symbol& symbol : AskAt(documents, params, &query::Session::Complete)) {
    items.push_back(
        {{"label", symbol.name}, {"kind", RowOf(symbol).completion}, {"detail", symbol.detail}});
  }
  return items;
}

Json SignatureHelp(Documents& documents, const Json& params) {
  const auto found = AskAt(documents, params, &query::Session::Signatures);
  if (found.empty()) return nullptr;
  Json signatures = Json::array();
  for (const query::Signature& signature : found) {
    const Lines code(signature.code, documents.encoding);
    Json parameters = Json::array();
    size_t end = signature.code.find('(');
    for (const std::string& parameter : signature.parameters) {
      const size_t begin = signature.code.find(parameter, end);
      end = begin + parameter.size();
      parameters.push_back({{"label",
                             {code.Count(0, static_cast<uint32_t>(begin)),
                              code.Count(0, static_cast<uint32_t>(end))}}});
    }
    signatures.push_back(
        {{"label", signature.code}, {"documentation", signature.text}, {"parameters", parameters}});
  }
  const auto fits = std::ranges::find_if(
      found, [](const query::Signature& each) { return each.argument < each.parameters.size(); });
  return {{"signatures", signatures},
          {"activeSignature", fits != found.end() ? fits - found.begin() : 0},
          {"activeParameter", found[0].argument}};
}

Json Definition(Documents& documents, const Json& params) {
  Json locations = Json::array();
  for (const Symbol& symbol : AskAt(documents, params, &query::Session::Definitions)) {
    locations.push_back(documents.LocationOf(symbol.place));
  }
  return locations;
}

Json References(Documents& documents, const Json& params) {
  const bool wants_declarations = params.value("/context/includeDeclaration"_json_pointer, true);
  Json locations = Json::array();
  for (const Symbol& symbol : AskAt(documents, params, &query::Session::References)) {
    if (wants_declarations || !symbol.is_declaration)
      locations.push_back(documents.LocationOf(symbol.place));
  }
  return locations;
}

Json Rename(Documents& documents, const Json& params) {
  const auto name = params.at("newName").get<std::string>();
  Json changes = Json::object();
  for (const query::Place& place : AskAt(documents, params, &query::Session::Rename, name)) {
    changes[documents.UriOf(place.path)].push_back(
        {{"range", documents.RangeOf(place)}, {"newText", name}});
  }
  return {{"changes", changes}};
}

Json DocumentSymbols(Documents& documents, const Json& params) {
  Json outline = Json::array();
  for (const Symbol& symbol : ItemsOf(documents.session().Outline(documents.Find(params).path))) {
    const query::Place whole = {symbol.place.path, std::min(symbol.whole.begin, symbol.place.begin),
                                std::max(symbol.whole.end, symbol.place.end)};
    Json& list = symbol.kind == SymbolKind::kMember && !outline.empty() ? outline.back()["children"]
                                                                        : outline;
    list.push_back({{"name", symbol.name},
                    {"detail", symbol.detail},
                    {"kind", RowOf(symbol).outline},
                    {"range", documents.RangeOf(whole)},
                    {"selectionRange", documents.RangeOf(symbol.place)}});
  }
  return outline;
}

// Whether the letters of `wanted` come in `name` in that order, in either case.
bool Matches(std::string_view name, std::string_view wanted) {
  for (const char letter : name) {
    if (!wanted.empty() && std::tolower(static_cast<uint8_t>(letter)) ==
                               std::tolower(static_cast<uint8_t>(wanted[0]))) {
      wanted.remove_prefix(1);
    }
  }
  return wanted.empty();
}

Json WorkspaceSymbols(Documents& documents, const Json& params) {
  const auto wanted = params.at("query").get<std::string>();
  Json symbols = Json::array();
  std::set<std::pair<std::string, uint32_t>> seen;
  for (const std::string& path : documents.PackagePaths()) {
    for (const Symbol& symbol : ItemsOf(documents.session().ProjectOutline(path))) {
      if (!Matches(symbol.name, wanted) ||
          !seen.emplace(symbol.place.path, symbol.place.begin).second)
        continue;
      symbols.push_back({{"name", symbol.name},
                         {"kind", RowOf(symbol).outline},
                         {"location", documents.LocationOf(symbol.place)}});
    }
  }
  return symbols;
}

Json SemanticTokens(Documents& documents, const Json& params) {
  const std::string& path = documents.Find(params).path;
  const Lines& lines = documents.LinesOf(path);
  const std::vector<std::string> types = TokenTypes();
  std::vector<uint32_t> data;
  uint32_t last = 0;
  for (const Symbol& symbol : ItemsOf(documents.session().Names(path))) {
    const uint32_t begin = symbol.place.begin;
    const uint32_t down = lines.LineOf(begin) - lines.LineOf(last);
    const bool is_fixed = symbol.kind == SymbolKind::kValue || symbol.kind == SymbolKind::kConstant;
    data.insert(data.end(), {down, down == 0 ? lines.Count(last, begin) : lines.ColumnOf(begin),
                             lines.Count(begin, symbol.place.end),
                             static_cast<uint32_t>(std::ranges::find(types, RowOf(symbol).token) -
                                                   types.begin()),
                             (symbol.is_declaration ? 1U : 0U) | (is_fixed ? 2U : 0U) |
                                 (symbol.is_predeclared ? 4U : 0U)});
    last = begin;
  }
  return {{"data", data}};
}

Json InlayHints(Documents& documents, const Json& params) {
  constexpr int kTypeHint = 1;
  const std::string& path = documents.Find(params).path;
  const Lines& lines = documents.LinesOf(path);
  const uint32_t begin = lines.OffsetOf(params.at("range").at("start"));
  const uint32_t end = lines.OffsetOf(params.at("range").at("end"));
  Json hints = Json::array();
  for (const query::Description& type : ItemsOf(documents.session().InferredTypes(path))) {
    if (type.place.end < begin || type.place.end > end) continue;
    hints.push_back({{"position", lines.PositionOf(type.place.end)},
                     {"label", ": " + type.code},
                     {"kind", kTypeHint}});
  }
  return hints;
}

Json Formatting(Documents& documents, const Json& params) {
  const Document& document = documents.Find(params);
  FormatStyle style = {.indent = params.value("/options/tabSize"_json_pointer, 4U),
                       .tabs = !params.value("/options/insertSpaces"_json_pointer, true)};
  if (const std::string file = FileOfUri(document.uri); !file.empty())
    style = cli::StyleOf(cli::ToPath(file), style);
  const Formatted formatted = FormatSource({document.path, document.text}, style);
  // The diagnostics show a syntax error already.
  if (!formatted.ok) return nullptr;
  if (formatted.text == document.text) return Json::array();
  const query::Place all = {document.path, 0, static_cast<uint32_t>(document.text.size())};
  return Json::array({{{"range", documents.RangeOf(all)}, {"newText", formatted.text}}});
}

Json ExecuteCommand(Documents& documents, const Json& params) {
  if (params.at("command") != "umber.generate")
    throw ProtocolError(ErrorCode::kInvalidParams, "there is no such command");
  return ShowCode(documents, params.at("arguments").at(0));
}

}  // namespace

Handler HandlerOf(std::string_view method) {
  constexpr std::pair<std::string_view, Handler> kHandlers[] = {
      {"textDocument/codeAction", QuickFixes},
      {"textDocument/completion", Completion},
      {"textDocument/definition", Definition},
      {"textDocument/documentSymbol", DocumentSymbols},
      {"textDocument/formatting", Formatting},
      {"textDocument/hover", Hover},
      {"textDocument/inlayHint", InlayHints},
      {"textDocument/references", References},
      {"textDocument/rename", Rename},
      {"textDocument/semanticTokens/full", SemanticTokens},
      {"textDocument/signatureHelp", SignatureHelp},
      {"workspace/executeCommand", ExecuteCommand},
      {"workspace/symbol", WorkspaceSymbols},
  };
  for (const auto& [name, handler] : kHandlers) {
    if (name == method) return handler;
  }
  return nullptr;
}

Json Capabilities(Encoding encoding) {
  Json capabilities = Json::parse(R"({
    "textDocumentSync": {"openClose": true, "change": 2, "save": true},
    "codeActionProvider": {"codeActionKinds": ["quickfix"]},
    "completionProvider": {"triggerCharacters": [".", "@", ":"]},
    "definitionProvider": true,
    "documentFormattingProvider": true,
    "documentSymbolProvider": true,
    "executeCommandProvider": {"commands": ["umber.generate"]},
    "hoverProvider": true,
    "inlayHintProvider": true,
    "referencesProvider": true,
    "renameProvider": true,
    "semanticTokensProvider": {
      "full": true,
      "legend": {"tokenModifiers": ["declaration", "readonly", "defaultLibrary"]}
    },
    "signatureHelpProvider": {"triggerCharacters": ["(", ","]},
    "workspaceSymbolProvider": true
  })");
  capabilities["semanticTokensProvider"]["legend"]["tokenTypes"] = TokenTypes();
  capabilities["positionEncoding"] = encoding == Encoding::kUtf8 ? "utf-8" : "utf-16";
  return capabilities;
}

}  // namespace umber::lsp
