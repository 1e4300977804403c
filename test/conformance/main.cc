// SPDX-License-Identifier: Apache-2.0
//
// umber-conformance: runs corpora of WGSL cases. See docs/conformance.md.
#include <algorithm>
#include <cstdio>
#include <exception>
#include <map>
#include <random>
#include <stdexcept>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "CLI/CLI.hpp"
#include "test/conformance/link.h"
#include "test/conformance/spirv_input.h"
#include "test/conformance/workers.h"
#include "umber/named_options.h"

namespace umber::test {
namespace {

struct Selection {
  std::vector<std::string> paths;
  std::vector<std::string> filters;
  size_t sample = 0;  // 0 for all.
  unsigned seed = 0;
};

// One case from each of `count` equal stretches, so that every group gets its share.
std::vector<RawCase> Sample(std::vector<RawCase> cases, size_t count, unsigned seed) {
  if (count == 0 || count >= cases.size()) return cases;
  std::mt19937 random(seed);
  std::vector<RawCase> sample;
  for (size_t i = 0; i < count; ++i) {
    const size_t begin = i * cases.size() / count;
    const size_t end = (i + 1) * cases.size() / count;
    sample.push_back(std::move(cases[begin + random() % (end - begin)]));
  }
  return sample;
}

std::vector<RawCase> Select(const Selection& selection) {
  std::vector<RawCase> cases;
  for (const std::string& path : selection.paths) ReadCases(path, cases);
  if (!selection.filters.empty()) {
    std::erase_if(cases, [&](const RawCase& raw) {
      return std::ranges::none_of(selection.filters, [&](const std::string& filter) {
        return raw.id.find(filter) != std::string::npos;
      });
    });
  }
  return Sample(std::move(cases), selection.sample, selection.seed);
}

// The library's options, spelled as the command line spells them.
void AddOptionFlags(CLI::App& app, Options& options) {
  for (const OptionInfo& info : ListOptions()) {
    const bool from_case = info.name == "entry_point" || info.name == "overrides";
    if (info.kind == OptionInfo::Kind::kStructured || info.name == "target" || from_case) continue;
    std::string flag = "--" + std::string(info.name);
    std::ranges::replace(flag, '_', '-');
    const auto set = [&options, info, flag](const std::string& value) {
      const auto error = SetOption(options, info.name, value);
      if (error) throw CLI::ValidationError(flag, *error);
    };
    const std::string help(info.help);
    CLI::Option* option = info.kind == OptionInfo::Kind::kSwitch
                              ? app.add_flag_callback(
                                    flag, [set] { set("true"); }, help)
                              : app.add_option_function<std::string>(flag, set, help);
    option->group("Compiler options");
  }
}

int Main(int argc, char** argv) {
  const std::map<std::string, Mode> modes = {
      {"validate", Mode::kValidate},         {"translate", Mode::kTranslate},
      {"execute", Mode::kExecute},           {"spirv", Mode::kTranslate},
      {"spirv-optimized", Mode::kTranslate}, {"link", Mode::kTranslate}};
  std::string mode;
  Selection selection;
  RunSettings settings = {.jobs = std::max(std::thread::hardware_concurrency(), 1u)};

  CLI::App app("Checks Umber against corpora of WGSL cases.", "umber-conformance");
  app.add_option("mode", mode, "Check the verdicts, validate the output, run it, or link WESL")
      ->required()
      ->check(CLI::IsMember(modes));
  app.add_option("paths", selection.paths, ".jsonl, .jsonl.gz and .wgsl files, or folders of them")
      ->required()
      ->check(CLI::ExistingPath);
  app.add_option("--target", settings.oracle, "What to generate, and how to check it")
      ->capture_default_str()
      ->check(CLI::IsMember(OracleNames()));
  app.add_option("--filter", selection.filters, "Only cases whose id contains this; repeatable")
      ->allow_extra_args(false);
  app.add_option("--sample", selection.sample, "Only this many cases, spread evenly");
  app.add_option("--seed", selection.seed, "Picks another sample");
  app.add_option("-j,--jobs", settings.jobs, "Worker processes; by default one for each core")
      ->check(CLI::PositiveNumber);
  app.add_option("--timeout", settings.timeout_seconds, "Seconds that one case may take")
      ->capture_default_str();
  app.add_flag("!--no-pipelines", settings.check.pipelines, "Validate the modules alone");
  app.add_flag("--show-code", settings.check.show_code, "Print the code of each failing case");
  AddOptionFlags(app, settings.check.options);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  settings.check.mode = modes.at(mode);
  if (mode == "link") return RunLinkCases(selection.paths, selection.filters, settings).Finish();

  const std::vector<RawCase> cases = Select(selection);
  if (cases.empty()) throw std::runtime_error("no case was selected");
  if (mode.starts_with("spirv")) return RunSpirvCases(cases, mode != "spirv").Finish();
  const Tally tally = RunCases(cases, settings);
  if (tally.empty()) throw std::runtime_error("no selected case has anything to " + mode);
  return tally.Finish();
}

}  // namespace
}  // namespace umber::test

int main(int argc, char** argv) {
  try {
    return umber::test::Main(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "umber-conformance: %s\n", error.what());
    return 2;
  }
}
