// SPDX-License-Identifier: Apache-2.0
//
// The public entry points of the linker.
#include "umber/project.h"

#include <algorithm>
#include <map>
#include <utility>

#include "src/api/program_data.h"
#include "src/base/out_of_memory.h"
#include "src/link/file_cache.h"
#include "src/link/linker.h"
#include "src/link/syntax/line_markers.h"
#include "src/reader/parser.h"

namespace umber {
namespace {

// A guess at the size of a linked module as text, which sizes its first tables.
constexpr size_t kLinkedBytes = 32 << 10;

ProjectLoader LoaderOfFiles(std::span<const SourceFile> files) {
  const auto texts = std::make_shared<std::map<std::string, std::string, std::less<>>>();
  for (const SourceFile& file : files) (*texts)[std::string(file.name)] = file.text;
  const auto read = [texts](std::string_view path) -> std::optional<ProjectFile> {
    const auto found = texts->find(path);
    if (found == texts->end()) return std::nullopt;
    return ProjectFile{found->second};
  };
  const auto list = [texts](std::string_view folder) {
    const std::string prefix = folder.empty() ? "" : std::string(folder) + '/';
    std::vector<std::string> names;
    for (auto at = texts->lower_bound(prefix); at != texts->end() && at->first.starts_with(prefix);
         ++at) {
      std::string name =
          at->first.substr(prefix.size(), at->first.find('/', prefix.size()) - prefix.size());
      if (names.empty() || names.back() != name) names.push_back(std::move(name));
    }
    return names;
  };
  return {read, list};
}

// The module `constants`, with a declaration on each line. Sets `fault` to one that could spill
// over into the next.
std::shared_ptr<const link::ParsedFile> ParseConstants(std::span<const HostConstant> constants,
                                                       const ParseOptions& options,
                                                       const HostConstant*& fault) {
  std::map<std::string_view, const HostConstant*> last;
  for (const HostConstant& constant : constants) last[constant.name] = &constant;
  std::string text;
  for (const auto& [name, constant] : last) {
    if (constant->value.find_first_of(";\n\r") != std::string::npos ||
        constant->value.find("/*") != std::string::npos ||
        name.find_first_of(";=:/ \t\n\r") != std::string::npos) {
      fault = constant;
    }
    text.append("public const ").append(name).append(" = ").append(constant->value).append(";\n");
  }
  return std::make_shared<const link::ParsedFile>(SourceFile{"<constants>", text},
                                                  ProjectOptions{options});
}

Program LinkProgram(link::FileCache& cache, std::string_view root, const LinkOptions& options) {
  const ParseOptions& parse = cache.options().parse;
  const HostConstant* fault = nullptr;
  const auto constants =
      options.constants.empty() ? nullptr : ParseConstants(options.constants, parse, fault);

  link::NameRecord record;
  for (;;) {
    const size_t yielding = record.yielding.size();
    const auto used = std::make_shared<link::FileList>();
    const auto fill = [&](ast::Module& module, Arena& arena,
                          Diagnostics& diagnostics) -> std::optional<ast::Omissions> {
      if (fault != nullptr) {
        diagnostics.Error(kNowhere, "invalid-option",
                          "the constant '{}' must be one name with one expression, on one line",
                          std::string_view(fault->name));
        return std::nullopt;
      }
      ast::Builder builder(module, kLinkedBytes, arena, diagnostics);
      return link::Linker(builder, cache, options.features, *used, record).Link(root, constants);
    };
    const auto amend = [&](std::vector<Diagnostic>& diagnostics) -> std::shared_ptr<const void> {
      record.Restore(diagnostics);
      // Such a fix goes at the very start of the root, which is the place of its imports.
      for (Diagnostic& diagnostic : diagnostics) {
        if (diagnostic.code == "extension-not-enabled" && !used->front()->syntax.imports.empty())
          diagnostic.fix.reset();
      }
      return used;
    };
    Program program = ProgramAccess::Assemble(parse, kLinkedBytes, fill, amend);
    // The second link reaches the same items, so there is no third.
    if (record.yielding.size() == yielding) return program;
    record.authored.clear();
  }
}

}  // namespace

Program ProgramAccess::Assemble(const ParseOptions& options, size_t source_bytes, Fill fill,
                                Amend amend) {
  const auto assemble = [&] {
    auto data = Check(options, source_bytes, fill);
    data->borrowed = amend(data->diagnostics);
    if (data->ok) data->print = Print;
    return Program(std::move(data));
  };
  return GuardMemory(assemble, OutOfMemory);
}

struct Project::Data : link::FileCache {
  using FileCache::FileCache;
};

Project::Project(std::span<const SourceFile> files, const ProjectOptions& options)
    : data_(GuardMemory([&] { return std::make_shared<Data>(LoaderOfFiles(files), options); })) {}

Project::Project(ProjectLoader loader, const ProjectOptions& options)
    : data_(GuardMemory([&] { return std::make_shared<Data>(std::move(loader), options); })) {}

Program Project::Link(std::string_view root, const LinkOptions& options) const {
  if (data_ == nullptr) return ProgramAccess::OutOfMemory();
  return GuardMemory([&] { return LinkProgram(*data_, root, options); },
                     ProgramAccess::OutOfMemory);
}

Program ParsePreprocessed(SourceFile file, const ParseOptions& options) {
  const auto fill = [&](ast::Module& module, Arena& arena,
                        Diagnostics& diagnostics) -> std::optional<ast::Omissions> {
    const auto text = link::LoadWithLineMarkers(file, module.sources, arena, diagnostics);
    if (!text) return std::nullopt;
    ast::Builder builder(module, file.text.size(), arena, diagnostics);
    reader::Parser parser(builder, {.keep_syntax = options.keep_syntax}, nullptr);
    parser.Start(*text);
    parser.ParseFile();
    builder.Finish();
    if (parser.omissions().are_unknown && !options.keep_syntax) return std::nullopt;
    return parser.omissions();
  };
  const auto amend = [](std::vector<Diagnostic>&) { return std::shared_ptr<const void>(); };
  return ProgramAccess::Assemble(options, file.text.size(), fill, amend);
}

}  // namespace umber
