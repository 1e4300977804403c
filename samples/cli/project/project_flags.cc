// SPDX-License-Identifier: Apache-2.0

#include "samples/cli/project/project_flags.h"

#include <algorithm>
#include <cctype>
#include <memory>
#include <string>
#include <utility>

#include "samples/cli/files.h"
#include "samples/cli/project/workspace.h"

namespace umber::cli {
namespace {

bool LooksLikeName(std::string_view text) {
  const auto fits = [](unsigned char c) { return c >= 0x80 || c == '_' || std::isalnum(c) != 0; };
  return !text.empty() && (text[0] < '0' || text[0] > '9') && std::ranges::all_of(text, fits);
}

// `form` is the flag as --help shows it. `fallback` is the value of a name that stands alone.
std::pair<std::string, std::string> SplitPair(const std::string& text, std::string_view form,
                                              const char* fallback = "") {
  const size_t equals = text.find('=');
  std::pair pair(text.substr(0, equals),
                 equals != std::string::npos ? text.substr(equals + 1) : std::string(fallback));
  if (!LooksLikeName(pair.first) || pair.second.empty()) {
    throw CallError("'" + text + "' does not fit " + std::string(form) +
                    ", where NAME is an identifier");
  }
  return pair;
}

}  // namespace

void AddProjectFlags(Flags& flags, Request& request) {
  ProjectRequest& project = request.project;
  flags.AddSwitch("--wesl", project.wesl, "Read imports and conditions; a .wesl file implies it");
  flags.AddList("-D,--feature", "NAME[=false]", project.features, "Set a feature for @if");
  flags.AddList("--package", "NAME=DIR", project.packages, "Say where a package's files are");
  flags.AddList("--constant", "NAME=VALUE", project.constants, "Declare constants::NAME");
  flags.AddText("--variants", "FILE.json", project.variants, "Compile each of these variants");
  flags.AddText("--depfile", "FILE", project.depfile, "List the files read, for Make or Ninja");
  flags.AddSwitch("--line-markers", project.line_markers, "Accept #line and cpp's markers");
}

LinkOptions LinkOptionsOf(const ProjectRequest& project) {
  LinkOptions options;
  for (const std::string& text : project.features) {
    auto [name, value] = SplitPair(text, "-D NAME[=false]", "true");
    const bool on = value == "true" || value == "1";
    if (!on && value != "false" && value != "0") {
      throw CallError("the feature '" + name +
                      "' can only be true or false; for a value, give --constant " + text);
    }
    options.features.push_back({std::move(name), on});
  }
  for (const std::string& text : project.constants) {
    auto [name, value] = SplitPair(text, "--constant NAME=VALUE");
    options.constants.push_back({std::move(name), std::move(value)});
  }
  return options;
}

void FinishProjectFlags(Request& request) {
  ProjectRequest& project = request.project;
  LinkOptionsOf(project);  // It throws if a feature or a constant is wrong.
  if (std::ranges::none_of(request.inputs,
                           [&](const std::string& input) { return IsWesl(input, request); })) {
    return;
  }
  project.workspace =
      std::make_shared<Workspace>(ProjectOptions{request.parse_options, project.line_markers});
  for (const std::string& text : project.packages) {
    const auto [name, folder] = SplitPair(text, "--package NAME=DIR");
    project.workspace->AddPackage(name, ToPath(folder));
  }
}

}  // namespace umber::cli
