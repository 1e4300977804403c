// SPDX-License-Identifier: Apache-2.0
//
// umber-differential: compares the targets with each other, and Umber with its peers. See
// docs/fuzzing.md.
#include <CLI/CLI.hpp>
#include <cstdio>

#include "test/differential/mutants.h"
#include "test/differential/opinions.h"
#include "test/differential/programs.h"
#include "test/harness/system.h"
#include "umber/named_options.h"

namespace umber::test {
namespace {

int Main(int argc, char** argv) {
  Seeds seeds;
  Options options;
  std::string reference = "spirv";
  std::vector<std::string> chosen = {"spirv"};
  std::vector<std::string> paths;
  std::string peer;
  bool reduce = false;
  const std::vector<std::string> targets = TargetNames();

  CLI::App app("Tests Umber on generated and mutated shaders.", "umber-differential");
  app.require_subcommand(1)->fallthrough();
  app.add_option("--seed", seeds.first, "The first seed");
  app.add_option("--count", seeds.count, "How many shaders")->capture_default_str();
  app.add_flag("--control-flow", seeds.control_flow, "Generate programs of dense control flow");
  app.add_flag("--int64", seeds.native.int64, "Generate programs that also have i64 and u64");
  app.add_flag("--f64", seeds.native.f64, "The same, with f64");
  app.add_flag("--atomic64", seeds.native.atomic64, "The same, with 64-bit atomics");
  app.add_flag("--binding-arrays", seeds.native.binding_arrays, "The same, with arrays of buffers");
  app.add_flag("--workgroup-memory", seeds.workgroup_memory,
               "Generate programs that fill workgroup memory, or just fail to");
  for (const std::string name : {"device", "workarounds"}) {
    const auto set = [&options, name](const std::string& value) {
      const auto error = SetOption(options, name, value);
      if (error) throw CLI::ValidationError("--" + name, *error);
    };
    app.add_option_function<std::string>("--" + name, set, "As for umber; not for the reference");
  }
  CLI::App* run = app.add_subcommand("run", "Run generated programs, and compare their results");
  run->add_option("targets", chosen, "What to run them on")->check(CLI::IsMember(targets));
  run->add_option("--reference", reference, "What they must agree with")
      ->capture_default_str()
      ->check(CLI::IsMember(targets));
  run->add_flag("--reduce", reduce, "Shrink and print each program that fails");
  run->add_option_function<std::string>(
         "--source", [&](const std::string& path) { seeds.source = ReadFile(path).value(); },
         "Run this file, such as a shrunken program, on the inputs of --seed")
      ->check(CLI::ExistingFile);
  CLI::App* checksums = app.add_subcommand("checksums", "Run them, and print their checksums");
  checksums->add_option("target", reference, "What to run them on")->check(CLI::IsMember(targets));
  CLI::App* verdicts = app.add_subcommand("verdicts", "Ask Umber and Tint about mutated shaders");
  CLI::App* mutants = app.add_subcommand("mutants", "Print valid mutated shaders, as a corpus");
  CLI::App* opinions = app.add_subcommand("opinions", "Ask Umber and a peer about the extensions");
  opinions->add_option("peer", peer, "Whom to ask")
      ->required()
      ->check(CLI::IsMember({"tint", "naga"}));
  for (CLI::App* mutating : {verdicts, mutants, opinions}) {
    mutating->add_option("paths", paths, "Files or folders of WGSL to mutate")
        ->required()
        ->check(CLI::ExistingPath);
  }
  app.add_subcommand("print", "Print the program of --seed");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  if (run->parsed()) return ComparePrograms(seeds, options, reference, chosen, reduce);
  if (checksums->parsed()) return PrintChecksums(seeds, options, reference);
  if (verdicts->parsed()) return CompareVerdicts(seeds.first, seeds.count, paths);
  if (opinions->parsed()) return CompareOpinions(peer, seeds.first, seeds.count, paths);
  if (mutants->parsed()) return PrintValidMutants(seeds.first, seeds.count, paths);
  std::fputs(ProgramOf(seeds, 0).source.c_str(), stdout);
  return 0;
}

}  // namespace
}  // namespace umber::test

int main(int argc, char** argv) {
  try {
    return umber::test::Main(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "umber-differential: %s\n", error.what());
    return 2;
  }
}
