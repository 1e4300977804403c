// SPDX-License-Identifier: Apache-2.0
//
// Usage: umber-link-benchmark LINKS.json
// Times links with their checks. The file is {"files": {path: text}, "links": [{root, features}]}.
// For each link, a line has two least times in microseconds: from text, and from parsed files.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <fstream>
#include <map>
#include <string>

#include "nlohmann/json.hpp"
#include "umber/project.h"

namespace {

template <typename Link>
double LeastMicroseconds(Link link) {
  std::chrono::duration<double, std::micro> least = std::chrono::hours(1);
  for (int round = 0; round < 30; ++round) {
    const auto start = std::chrono::steady_clock::now();
    if (!link().ok()) std::exit(1);
    least = std::min<decltype(least)>(least, std::chrono::steady_clock::now() - start);
  }
  return least.count();
}

void TimeLinks(const nlohmann::json& input) {
  const std::map<std::string, std::string> files = input.at("files");
  const umber::ProjectLoader loader = {[&](std::string_view path) {
    const auto found = files.find(std::string(path));
    return found != files.end() ? std::optional<umber::ProjectFile>({found->second}) : std::nullopt;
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
