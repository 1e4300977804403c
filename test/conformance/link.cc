// SPDX-License-Identifier: Apache-2.0

#include "test/conformance/link.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <memory>
#include <regex>
#include <set>
#include <stdexcept>

#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "nlohmann/json.hpp"
#include "test/conformance/corpus.h"
#include "test/conformance/same_module.h"
#include "test/harness/oracle.h"
#include "test/harness/refusals.h"
#include "test/harness/system.h"
#include "test/support/paths.h"
#include "umber/generate.h"
#include "umber/project.h"
#include "umber/syntax.h"

namespace umber::test {
namespace {

using nlohmann::json;

// A path that starts with "./" is in the package `app`.
Project ProjectOf(const json& texts, const ProjectOptions& options = {}) {
  std::map<std::string, std::string> by_path;
  for (const auto& item : texts.items()) {
    by_path[item.key().starts_with("./") ? "app" + item.key().substr(1) : item.key()] =
        item.value();
  }
  std::vector<SourceFile> files;
  files.reserve(by_path.size());
  for (const auto& [path, text] : by_path) files.push_back({path, text});
  return Project(files, options);
}

std::multiset<std::string> ErrorCodesOf(const Program& program) {
  std::multiset<std::string> codes;
  for (const Diagnostic& diagnostic : program.diagnostics()) {
    if (diagnostic.severity == Severity::kError) codes.insert(diagnostic.code);
  }
  return codes;
}

Verdict FailedToLink(const Program& program) {
  return Verdict::Failed("it does not link:\n" + FormatDiagnostics(program.diagnostics()));
}

// The names that the root's text declares, under any condition.
std::vector<std::string> NamesDeclaredIn(const std::string& text) {
  const std::regex declaration(
      R"(\b(?:fn|struct|alias|const|override|var\s*(?:<[^>]*>)?)\s+(\w+))");
  std::vector<std::string> names;
  for (std::sregex_iterator match(text.begin(), text.end(), declaration);
       match != std::sregex_iterator(); ++match) {
    names.push_back((*match)[1]);
  }
  return names;
}

// An import that nothing uses needs no module, so a link is just a parse.
Verdict CheckSyntaxCase(const json& test) {
  const Program program = ProjectOf({{"./main.wesl", test.at("src")}}).Link("app/main.wesl");
  if (!test.value("fails", false)) return program.ok() ? Verdict::Passed() : FailedToLink(program);
  return ErrorCodesOf(program).contains("syntax") || ErrorCodesOf(program).contains("reserved-word")
             ? Verdict::Passed()
             : Verdict::Failed("there is no syntax error");
}

Verdict CheckLinkCase(const json& test) {
  if (test.value("keepsBlocks", false))
    return Verdict::Skipped("it keeps conditional blocks, against Bevy");
  const json& files = test.at("weslSrc");
  const Program actual = ProjectOf(files).Link("app/main.wgsl");
  const Program expected = Program::Parse(test.at("expectedWgsl").get<std::string>());
  if (expected.ok() != test.value("validWgsl", true))
    return Verdict::Failed("'validWgsl' is not our verdict");
  if (!expected.ok()) {
    if (ErrorCodesOf(actual) == ErrorCodesOf(expected)) return Verdict::Passed();
    return Verdict::Failed("the errors are:\n" + FormatDiagnostics(actual.diagnostics()) +
                           "and not:\n" + FormatDiagnostics(expected.diagnostics()));
  }
  if (!actual.ok()) return FailedToLink(actual);
  const std::string difference =
      FindDifference(actual, expected, NamesDeclaredIn(files.at("./main.wgsl")));
  return difference.empty() ? Verdict::Passed() : Verdict::Failed(difference);
}

// What `expect` in a project's line says of the linked text.
json SummaryOf(const Program& linked) {
  const Program program = Program::Parse(linked.source(), {.keep_syntax = true});
  std::set<std::string> entry_points;
  for (const EntryPoint& entry_point : program.entry_points())
    entry_points.emplace(entry_point.name);
  json summary = {{"entry_points", entry_points}};
  const syntax::Tree tree(program);
  for (const char* keyword : {"fn", "struct", "var", "let", "return"}) {
    summary[keyword] = std::ranges::count(tree.root().tokens(), keyword, &syntax::Token::text);
  }
  return summary;
}

class LinkRun {
 public:
  LinkRun(const std::vector<std::string>& filters, const RunSettings& settings)
      : filters_(filters), options_(settings.check.options), oracle_(MakeOracle(settings.oracle)) {}

  void RunFile(const std::string& path) {
    const std::string text = ReadMaybeGzipped(path);
    if (!path.ends_with(".json")) {
      for (const absl::string_view line : absl::StrSplit(text, '\n', absl::SkipWhitespace())) {
        RunProject(json::parse(line));
      }
      return;
    }
    for (const json& test : json::parse(text)) {
      const bool is_syntax = test.contains("src");
      const std::string id = std::filesystem::path(path).stem().native() + ':' +
                             test.at(is_syntax ? "src" : "name").get<std::string>();
      if (IsChosen(id)) tally.Add(id, is_syntax ? CheckSyntaxCase(test) : CheckLinkCase(test));
    }
  }

  Tally tally;

 private:
  bool IsChosen(const std::string& id) const {
    return filters_.empty() || std::ranges::any_of(filters_, [&](const std::string& filter) {
             return id.find(filter) != std::string::npos;
           });
  }

  void RunProject(const json& test) {
    const std::string id = test.at("id");
    const json& files = test.at("files");
    const Project project = files.is_string() ? projects_.at(files) : ProjectOf(files);
    projects_.emplace(id, project);
    if (id.starts_with("bevy:") && !files.is_string()) RunNativeRoots(files);
    if (!IsChosen(id)) return;
    LinkOptions options;
    for (const json& name : test.at("features")) options.features.push_back({name});
    const Program program = project.Link(test.at("root").get<std::string>(), options);
    if (!program.ok()) return tally.Add(id, FailedToLink(program));
    json expected = test.at("expect");
    expected["entry_points"] = expected.at("entry_points").get<std::set<std::string>>();
    const json summary = SummaryOf(program);
    tally.Add(id, summary == expected
                      ? CheckCode(program)
                      : Verdict::Failed("it has " + summary.dump() + ", not " + expected.dump()));
  }

  void RunNativeRoots(json files) {
    // Bevy's host fills this in.
    for (json& text : files)
      text = absl::StrReplaceAll(text.get<std::string>(), {{"##TEXTURE_FORMAT##", "rgba16float"}});
    const Project project = ProjectOf(files, {.parse = {.dialect = Dialect::kWgpu}});
    const std::string list = ReadMaybeGzipped(ProjectPath("test/conformance/native_roots.txt"));
    for (const absl::string_view line : absl::StrSplit(list, '\n', absl::SkipWhitespace())) {
      const std::string id = "bevy-native:" + std::string(line.substr(0, 100));
      if (line[0] == '#' || !IsChosen(id)) continue;
      const std::vector<std::string> words = absl::StrSplit(line, ' ');
      LinkOptions options;
      for (size_t i = 1; i < words.size(); ++i) options.features.push_back({words[i]});
      const Program program = project.Link(words[0], options);
      if (!program.ok()) {
        tally.Add(id, FailedToLink(program));
      } else {
        tally.Add(id, program.entry_points().empty() ? Verdict::Failed("it has no entry point")
                                                     : CheckCode(program, Dialect::kWgpu));
      }
    }
  }

  // The worst verdict on any entry point. MSL can express all of WGSL, but not all the extensions
  // of wgpu's dialect.
  Verdict CheckCode(const Program& program, Dialect dialect = Dialect::kWebGpu) {
    std::vector<Verdict> verdicts = {Verdict::Passed()};
    std::vector<Shader> shaders;
    for (const EntryPoint& entry_point : program.entry_points()) {
      Shader shader = {.options = options_, .dialect = dialect};
      shader.options.entry_point = entry_point.name;
      oracle_->Configure(shader.options);
      shader.output = Generate(program, shader.options);
      const std::optional<std::string> lacked =
          shader.output.ok ? std::nullopt : UnsupportedFeature(shader.output);
      if (shader.output.ok) {
        shaders.push_back(std::move(shader));
      } else if (lacked && (oracle_->coverage() != Oracle::Coverage::kAll ||
                            (dialect == Dialect::kWgpu && shader.options.target == Target::kMsl))) {
        verdicts.push_back(Verdict::Refused(*lacked));
      } else {
        verdicts.push_back(Verdict::Failed(FormatDiagnostics(shader.output.diagnostics)));
      }
    }
    if (!shaders.empty())
      std::ranges::move(oracle_->Validate(shaders), std::back_inserter(verdicts));
    return std::ranges::max(verdicts, {}, &Verdict::kind);
  }

  const std::vector<std::string>& filters_;
  const Options options_;
  const std::unique_ptr<Oracle> oracle_;
  std::map<std::string, Project> projects_;  // By id, for later lines that share the files.
};

}  // namespace

Tally RunLinkCases(const std::vector<std::string>& paths, const std::vector<std::string>& filters,
                   const RunSettings& settings) {
  LinkRun run(filters, settings);
  for (const std::string& path : paths) {
    std::set<std::string> files;
    if (!std::filesystem::is_directory(path)) {
      files.insert(path);
    } else {
      for (const auto& entry : std::filesystem::recursive_directory_iterator(path)) {
        const std::string file = entry.path();
        if (file.ends_with(".json") || file.ends_with(".jsonl") || file.ends_with(".jsonl.gz"))
          files.insert(file);
      }
    }
    for (const std::string& file : files) run.RunFile(file);
  }
  return run.tally;
}

}  // namespace umber::test
