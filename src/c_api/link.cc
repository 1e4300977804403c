// SPDX-License-Identifier: Apache-2.0
//
// WESL projects for C. A build without the part `link` leaves this file out.
#include <optional>
#include <string>
#include <string_view>

#include "src/api/program_data.h"
#include "src/base/out_of_memory.h"
#include "src/c_api/handles.h"
#include "umber/project.h"

struct UmberProject {
  umber::Project project;
};

UmberProject* umber_project_create(const UmberSourceFile* files, size_t count,
                                   const UmberOptions* options) {
  return umber::GuardMemory([&] {
    return new UmberProject{
        umber::Project(umber::SourceFilesOf(files, count), {umber::ParseOptionsOf(options)})};
  });
}

UmberProject* umber_project_create_with_reader(UmberReadFile read, void* context,
                                               const UmberOptions* options) {
  const auto load = [=](std::string_view path) -> std::optional<umber::ProjectFile> {
    UmberSourceFile file = {};
    if (!read(context, std::string(path).c_str(), &file)) return std::nullopt;
    return umber::ProjectFile{std::string(std::string_view(file.text, file.size)),
                              file.name != nullptr ? file.name : ""};
  };
  return umber::GuardMemory([&] {
    return new UmberProject{
        umber::Project(umber::ProjectLoader{load}, {umber::ParseOptionsOf(options)})};
  });
}

void umber_project_release(UmberProject* project) { delete project; }

UmberProgram* umber_project_link(const UmberProject* project, const char* root,
                                 const UmberOptions* options) {
  if (project == nullptr) return umber::NewCProgram(umber::ProgramAccess::OutOfMemory());
  return umber::NewCProgram(options != nullptr ? project->project.Link(root, options->parts.link)
                                               : project->project.Link(root));
}

const char* umber_options_set_feature(UmberOptions* options, const char* name, bool on) {
  return umber::RunSetter(*options, [&] {
    options->parts.link.features.push_back({name, on});
    return "";
  });
}

const char* umber_options_set_constant(UmberOptions* options, const char* name,
                                       const char* expression) {
  return umber::RunSetter(*options, [&] {
    options->parts.link.constants.push_back({name, expression});
    return "";
  });
}
