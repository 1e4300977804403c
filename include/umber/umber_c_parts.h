// SPDX-License-Identifier: Apache-2.0
//
// The C API of the library's parts, by the rules of umber/umber_c.h. Each group of functions needs
// the part that it names, and mirrors that part's C++ header. docs/c-api.md is the guide.
//
// A result that is only text comes as an UmberOutput, which is never NULL, and in which just `ok`,
// `diagnostics`, `text` and `text_size` are set. A setter that returns a string does so as
// umber_options_set does. Each `const UmberOptions*` may be NULL.
#ifndef UMBER_UMBER_C_PARTS_H_
#define UMBER_UMBER_C_PARTS_H_

#include "umber/umber_c.h"

#ifdef __cplusplus
extern "C" {
#endif

// The part `schema`, which every build of the C API has.

// In the form of docs/reflection.schema.json. It may be `too_large`, as umber_reflect may.
UMBER_API char* umber_reflect_json(const UmberProgram* program);
// All of a successful output but its code and its diagnostics.
UMBER_API char* umber_output_to_json(const UmberOutput* output);

// The part `link`.

typedef struct UmberProject UmberProject;

// Fills in `file` and returns true, or returns false if there is no file at `path`. The name may be
// left NULL. Both strings must last until the next call, or until the link ends.
typedef bool (*UmberReadFile)(void* context, const char* path, UmberSourceFile* file);

// Both return NULL if memory runs out. The first copies the files, whose names are their paths.
UMBER_API UmberProject* umber_project_create(const UmberSourceFile* files, size_t count,
                                             const UmberOptions* options);
UMBER_API UmberProject* umber_project_create_with_reader(UmberReadFile read, void* context,
                                                         const UmberOptions* options);
UMBER_API void umber_project_release(UmberProject* project);

// Never NULL, even if `project` is. It reads the features and the constants of `options`.
UMBER_API UmberProgram* umber_project_link(const UmberProject* project, const char* root,
                                           const UmberOptions* options);
UMBER_API const char* umber_options_set_feature(UmberOptions* options, const char* name, bool on);
UMBER_API const char* umber_options_set_constant(UmberOptions* options, const char* name,
                                                 const char* expression);

// The part `pipeline`.

// This never grows.
typedef struct UmberPipelineStage {
  const UmberProgram* program;
  const char* entry_point;        // May be NULL if the program has just one that fits.
  const UmberOptions* overrides;  // Only its overrides are read.
} UmberPipelineStage;

typedef struct UmberPipeline {
  bool ok;
  const UmberDiagnostics* diagnostics;
  const UmberOutput* const* stages;  // They are released with the pipeline.
  size_t stage_count;
  const char* layout;  // JSON, as in docs/layouts.md.
} UmberPipeline;

// Never NULL.
UMBER_API const UmberPipeline* umber_generate_pipeline(const UmberPipelineStage* stages,
                                                       size_t count, const UmberOptions* options);
UMBER_API void umber_pipeline_release(const UmberPipeline* pipeline);

// The text of both is JSON, as in docs/layouts.md.
UMBER_API const UmberOutput* umber_generate_layout(const UmberPipelineStage* stages, size_t count,
                                                   const UmberOptions* options);
UMBER_API const UmberOutput* umber_generate_module_layout(const UmberProgram* program,
                                                          const UmberOptions* options);

// What WGSL cannot say of a resource. Host classes read the first too.
UMBER_API const char* umber_options_add_unfilterable_texture(UmberOptions* options,
                                                             UmberBindingPoint texture);
UMBER_API const char* umber_options_add_dynamic_buffer(UmberOptions* options,
                                                       UmberBindingPoint buffer);

// The part `options_file`: the layout and the limits that the three generators above check against.

UMBER_API const char* umber_options_read_layout_json(UmberOptions* options, const char* json,
                                                     size_t size);
UMBER_API const char* umber_options_read_limits_json(UmberOptions* options, const char* json,
                                                     size_t size);

// The part `host`.

typedef enum UmberHostFile {
  UMBER_HOST_INTEGRATION_HEADER,
  UMBER_HOST_CLASS_HEADER,
  UMBER_HOST_CLASS_SOURCE,
} UmberHostFile;

// Sets "name" or "shared_structs"; "embed_code", "copy", "scan", "sort" or "matmul" to "true" or
// "false"; or adds a "render_pipeline", as "VERTEX" or "VERTEX,FRAGMENT".
UMBER_API const char* umber_options_set_host(UmberOptions* options, const char* name,
                                             const char* value);
UMBER_API const UmberOutput* umber_generate_host(const UmberProgram* program, UmberHostFile file,
                                                 const UmberOptions* options);

// The part `format`.

// umber_diagnostics_format quotes the lines of `file` only if it has a name.
UMBER_API const UmberOutput* umber_format(const UmberSourceFile* file, uint32_t width,
                                          uint32_t indent, bool tabs);

// The part `lint`.

// `names` has commas between them, or is "all". The warnings are the output's diagnostics.
UMBER_API const UmberOutput* umber_lint(const UmberProgram* program, const char* names);

// The part `query`.

typedef struct UmberHover {
  uint32_t begin;  // Both in bytes.
  uint32_t end;
  const char* code;
  const char* text;  // Markdown.
} UmberHover;

// Describes what is at the byte `offset` of the first file, which may be broken. The others are
// those that it may import. NULL if there is nothing to say, or if memory runs out.
UMBER_API const UmberHover* umber_hover(const UmberSourceFile* files, size_t count,
                                        uint32_t offset);
UMBER_API void umber_hover_release(const UmberHover* hover);

#ifdef __cplusplus
}
#endif

#endif  // UMBER_UMBER_C_PARTS_H_
