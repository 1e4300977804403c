// SPDX-License-Identifier: Apache-2.0
//
// Usage: umber-link-benchmark LINKS.json
// Times links with their checks. The file is {"files": {path: text}, "links": [{root, features}]}.
// For each link, a line has the least CPU time in microseconds from text, and from parsed files.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <exception>
#include <fstream>
#include <limits>
#include <map>
#include <string>

#include "nlohmann/json.hpp"
#include "umber/project.h"

namespace {

template <typename Link>
double LeastMicroseconds(Link link) {
  std::clock_t least = std::numeric_limits<std::clock_t>::max();
  for (int round = 0; round < 30; ++round) {
    const std::clock_t start = std::clock();
    if (!link().ok()) std::exit(1);
    least = std::min(least, std::clock() - start);
  }
  return 1e6 * static_cast<double>(least) / CLOCKS_PER_SEC;
}

void TimeLinks(const nlohmann::json& input) {
  const std::map<std::string, std::string> files = input.at("files");
  const umber::ProjectLoader loader = {[&](std::string_view path) {
    const auto found = files.find(std::string(path));
    return found != files.end() ? std::optional(umber::ProjectFile{found->second}) : std::nullopt;
  }};
  const umber::Project shared(loader);
  for (const nlohmann::json& link : input.at("links")) {
    const std::string root = link.at("root");
    umber::LinkOptions options;
    for (const nlohmann::json& name : link.at("features")) options.features.push_back({name});
    std::printf("%.1f %.1f\n",
                LeastMicroseconds([&] { return umber::Project(loader).Link(root, options); }),
                LeastMicroseconds([&] { return shared.Link(root, options); }));
  }
}

}  // namespace

int main(int argc, char** argv) {
  try {
    TimeLinks(nlohmann::json::parse(std::ifstream(argc == 2 ? argv[1] : "")));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "umber-link-benchmark: %s\n", error.what());
    return 2;
  }
}
