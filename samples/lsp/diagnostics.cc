// SPDX-License-Identifier: Apache-2.0
#include "samples/lsp/diagnostics.h"

#include <string>
#include <utility>

#include "umber/lint.h"

namespace umber::lsp {
namespace {

constexpr int kErrorSeverity = 1;
constexpr int kHintSeverity = 4;
constexpr int kUnnecessaryTag = 1;

// Of a diagnostic, a note or a fix.
query::Place PlaceOf(const auto& item) {
  return {item.file, item.range.start.offset, item.range.end.offset};
}

// What the host supplies, such as the module of constants, is in no file.
bool IsInFile(const auto& item) {
  return item.range.start.line != 0 && !item.file.starts_with('<');
}

Json Convert(Documents& documents, const Document& document, const Diagnostic& diagnostic) {
  std::string message = diagnostic.message;
  Json related = Json::array();
  const auto relate = [&](const auto& item) {
    related.push_back(
        {{"location", documents.LocationOf(PlaceOf(item))}, {"message", item.message}});
  };
  // An error in a file that this one imports is shown at the top.
  const bool is_here = diagnostic.file == document.path;
  if (!is_here && IsInFile(diagnostic)) {
    message.insert(0, "in " + diagnostic.file.substr(diagnostic.file.find('/') + 1) + ": ");
    relate(diagnostic);
  }
  for (const Note& note : diagnostic.notes) {
    if (IsInFile(note)) {
      relate(note);
    } else {
      message.append("\n").append(note.message);
    }
  }
  Json result = {
      {"range", documents.RangeOf(is_here ? PlaceOf(diagnostic) : query::Place{document.path})},
      {"severity", kErrorSeverity + static_cast<int>(diagnostic.severity)},
      {"code", diagnostic.code},
      {"source", "umber"},
      {"message", std::move(message)},
      {"relatedInformation", std::move(related)}};
  if (diagnostic.code == "unreachable-code" || diagnostic.code == "unused-declaration" ||
      diagnostic.code == "unused-binding") {
    result["tags"] = {kUnnecessaryTag};
  }
  return result;
}

}  // namespace

Json DiagnosticsOf(Documents& documents, Document& document) {
  Json list = Json::array();
  const auto add = [&](const Diagnostic& diagnostic) {
    if (diagnostic.file != document.path && diagnostic.severity != Severity::kError) return;
    list.push_back(Convert(documents, document, diagnostic));
  };
  if (!document.problem.empty()) add({Severity::kError, "unreadable-module", document.problem});
  const Program program = documents.session().Check(document.path);
  for (const Diagnostic& diagnostic : program.diagnostics()) add(diagnostic);
  document.sources.reset();
  if (program.ok()) {
    document.sources.emplace();
    for (const SourceFile& file : program.files()) document.sources->emplace(file.name);
    for (const Diagnostic& diagnostic : Lint(program, documents.lints).diagnostics) add(diagnostic);
  }
  for (const query::Place& place : documents.session().InactiveCode(document.path).items) {
    list.push_back({{"range", documents.RangeOf(place)},
                    {"severity", kHintSeverity},
                    {"code", "inactive-code"},
                    {"source", "umber"},
                    {"message", "the features leave this out"},
                    {"tags", {kUnnecessaryTag}}});
  }
  return list;
}

Json QuickFixes(Documents& documents, const Json& params) {
  const Document& document = documents.Find(params);
  const Lines& lines = documents.LinesOf(document.path);
  const uint32_t first = lines.LineOf(lines.OffsetOf(params.at("range").at("start")));
  const uint32_t last = lines.LineOf(lines.OffsetOf(params.at("range").at("end")));
  const Program program = documents.session().Check(document.path);
  Json actions = Json::array();
  for (const Diagnostic& diagnostic : program.diagnostics()) {
    if (!diagnostic.fix || diagnostic.file != document.path || !IsInFile(*diagnostic.fix) ||
        lines.LineOf(diagnostic.range.end.offset) < first ||
        lines.LineOf(diagnostic.range.start.offset) > last) {
      continue;
    }
    const Fix& fix = *diagnostic.fix;
    const std::string shown = fix.replacement.substr(0, fix.replacement.find('\n'));
    const char* verb = fix.range.start.offset == fix.range.end.offset ? "Insert '" : "Change to '";
    Json action = {{"title", shown.empty() ? "Remove it" : verb + shown + "'"},
                   {"kind", "quickfix"},
                   {"isPreferred", HasSureFix(diagnostic)},
                   {"diagnostics", Json::array({Convert(documents, document, diagnostic)})}};
    action["edit"]["changes"][documents.UriOf(fix.file)].push_back(
        {{"range", documents.RangeOf(PlaceOf(fix))}, {"newText", fix.replacement}});
    actions.push_back(std::move(action));
  }
  return actions;
}

}  // namespace umber::lsp
