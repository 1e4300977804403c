// SPDX-License-Identifier: Apache-2.0
//
// The reader of SPIR-V, from words to a checked program:
//
//   binary/ indexes the module → translate/ drafts what the entry points reach, with types/ →
//   draft/ joins that into expressions and builds the source tree → the resolver checks it.
#include <algorithm>
#include <string>
#include <vector>

#include "src/api/program_data.h"
#include "src/ast/builder.h"
#include "src/ast/names/predeclared.h"
#include "src/base/limits.h"
#include "src/base/out_of_memory.h"
#include "src/reader/spirv/binary/module.h"
#include "src/reader/spirv/binary/places.h"
#include "src/reader/spirv/draft/emitter.h"
#include "src/reader/spirv/translate/translator.h"
#include "umber/generate.h"
#include "umber/program.h"
#include "umber/spirv_reader.h"

namespace umber {
namespace {

using reader::spirv::Instruction;

// A module is read again for each round of loads that turn out to need workgroupUniformLoad. These
// bound the rounds, and the words that they read together.
constexpr size_t kMostRounds = 256;
constexpr size_t kMostWordsReread = size_t{1} << 22;

constexpr uint32_t Swapped(uint32_t word) {
  return word >> 24 | (word >> 8 & 0xFF00) | (word << 8 & 0xFF0000) | word << 24;
}

Program ReadOnce(List<uint32_t> words, const SpirvOptions& options, List<uint32_t> uniform_loads) {
  const size_t bytes = std::min(words.size_bytes(), limits::kSourceBytes * 4);
  const auto fill = [&](ast::Module& tree, Arena& arena, Diagnostics& diagnostics) {
    // While the words stand in as the source, diagnostics keep their offsets.
    tree.sources.Add("", {reinterpret_cast<const char*>(words.data()), bytes});
    for (const SpirvOptions::ImageFormat& each : options.image_formats) {
      if (!each.format.empty() &&
          ast::FindPredeclared(each.format).format != ast::TexelFormat::kNone)
        continue;
      diagnostics.Error(kNowhere, "invalid-option", "'{}' is not a texel format", each.format);
      return std::optional<ast::Omissions>();
    }
    ast::Builder builder(tree, bytes / 2, arena, diagnostics);
    arena.WithScratch([&](Arena& scratch) {
      reader::spirv::Module module(words, scratch, diagnostics);
      module.allowed = tree.allowed;
      reader::spirv::Translator translator(module, options, uniform_loads, scratch, arena);
      reader::spirv::Emitter(builder, module, scratch).Emit(translator.Run());
    });
    return std::optional(ast::Omissions());
  };
  return ProgramAccess::Build(options.parse, bytes / 2, fill);
}

// Adds the loads that make barriers non-uniform, and returns whether any is new.
bool AddUniformLoads(const Program& program, List<uint32_t> words, std::vector<uint32_t>& loads) {
  const size_t count = loads.size();
  for (const Diagnostic& diagnostic : program.diagnostics()) {
    if (diagnostic.code != "barrier-uniformity" || diagnostic.notes.empty()) continue;
    const uint32_t word = diagnostic.notes[0].range.start.offset / 4;
    if (word < reader::spirv::kHeaderWords || word >= words.size()) continue;
    const uint32_t op = Instruction(&words[word]).op();
    const bool may_load = op == spv::OpLoad || op == spv::OpAtomicLoad || op == spv::OpAtomicOr;
    if (may_load && std::ranges::count(loads, word) == 0) loads.push_back(word);
  }
  return loads.size() != count;
}

// The rules were checked only for information. Those that are broken are turned off, and the
// directives of the others go.
void SettleDirectives(ast::Module& tree, std::vector<Diagnostic>& diagnostics) {
  const bool are_all_shown =
      std::ranges::count(diagnostics, "diagnostic-limit", &Diagnostic::code) == 0;
  auto* const controls = const_cast<ast::DiagnosticControl*>(tree.diagnostic_controls.data());
  size_t count = 0;
  for (ast::DiagnosticControl control : tree.diagnostic_controls) {
    constexpr std::string_view kCodes[] = {"", "derivative-uniformity", "subgroup-uniformity",
                                           "subgroup-matrix-uniformity"};
    const std::string_view code = kCodes[static_cast<size_t>(control.rule)];
    const size_t remarks =
        std::erase_if(diagnostics, [&](const Diagnostic& each) { return each.code == code; });
    control.severity = ast::SeverityControl::kOff;
    if (remarks != 0 || !are_all_shown) controls[count++] = control;
  }
  tree.diagnostic_controls = {controls, count};
}

std::string PrintAsWgsl(const Program& program) {
  Options options = {.target = Target::kWgsl};
  options.memory_budget = ProgramAccess::OptionsOf(program).memory_budget;
  return Generate(program, options).text;
}

}  // namespace

Program Program::FromSpirv(std::span<const uint32_t> words) { return FromSpirv(words, {}); }

Program Program::FromSpirv(std::span<const uint32_t> words, const SpirvOptions& options) {
  const auto read = [&] {
    std::vector<uint32_t> native;
    if (!words.empty() && words[0] == Swapped(spv::MagicNumber)) {
      native.resize(words.size());
      std::ranges::transform(words, native.begin(), Swapped);
      words = native;
    }
    Program program = ReadOnce(words, options, {});
    std::vector<uint32_t> loads;
    const size_t rounds = std::min(kMostRounds, 2 + kMostWordsReread / (words.size() + 1));
    Program last = program;
    for (size_t round = 0; !last.ok() && round < rounds && AddUniformLoads(last, words, loads);
         ++round) {
      last = ReadOnce(words, options, loads);
    }
    if (last.ok()) program = last;
    if (program.data_ == nullptr) return program;

    // Nobody else has seen the program yet, so it may still change.
    auto& data = const_cast<Data&>(*program.data_);
    SettleDirectives(data.module, data.diagnostics);
    if (!data.diagnostics.empty()) reader::spirv::NamePlaces(data.diagnostics, words);
    for (const SourceMap::File& file : data.module.sources.files())
      const_cast<SourceMap::File&>(file).text = "";
    if (data.ok) data.print = PrintAsWgsl;
    return program;
  };
  return GuardMemory(read, ProgramAccess::OutOfMemory);
}

}  // namespace umber
