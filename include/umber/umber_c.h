// SPDX-License-Identifier: Apache-2.0
//
// The C API. It mirrors the C++ one, whose headers say what each field means.
//
// The library allocates every struct that can grow, and a list is an array of pointers, so later
// versions can add fields at the end without breaking a compiled caller. All that a result points
// to lives until the result is released. Strings are UTF-8 and end with NUL. Each release function
// takes NULL. Threads may share anything that they reach through a pointer to const.
//
// If memory runs out, a program or an output is not ok and has an `out-of-memory` diagnostic, and a
// function that returns `char*` returns NULL.
#ifndef UMBER_UMBER_C_H_
#define UMBER_UMBER_C_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "umber/export.h"
#include "umber/version.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct UmberOptions UmberOptions;
typedef struct UmberProgram UmberProgram;

typedef enum UmberStage {
  UMBER_STAGE_NONE,
  UMBER_STAGE_VERTEX,
  UMBER_STAGE_FRAGMENT,
  UMBER_STAGE_COMPUTE,
} UmberStage;

typedef enum UmberDialect {
  UMBER_DIALECT_WEBGPU,
  UMBER_DIALECT_WGPU,
} UmberDialect;

// These three never grow.
typedef struct UmberSourceFile {
  const char* name;
  const char* text;  // `size` bytes, which need not end with NUL.
  size_t size;
} UmberSourceFile;

typedef struct UmberBindingPoint {
  uint32_t group;
  uint32_t binding;
} UmberBindingPoint;

typedef struct UmberPosition {
  uint32_t line;
  uint32_t column;
  uint32_t offset;
  uint32_t utf16_column;
  uint32_t utf16_offset;
} UmberPosition;

typedef enum UmberSeverity {
  UMBER_SEVERITY_ERROR,
  UMBER_SEVERITY_WARNING,
  UMBER_SEVERITY_INFO,
} UmberSeverity;

// A note, or a fix, whose `text` replaces the range.
typedef struct UmberRemark {
  const char* text;
  UmberPosition start;
  UmberPosition end;
  const char* file;
} UmberRemark;

typedef struct UmberDiagnostic {
  UmberSeverity severity;
  const char* code;
  const char* message;
  UmberPosition start;
  UmberPosition end;
  const UmberRemark* const* notes;
  size_t note_count;
  const UmberRemark* fix;  // May be NULL.
  const char* file;        // Empty if the file has no name, or the diagnostic no place.
} UmberDiagnostic;

typedef struct UmberDiagnostics {
  const UmberDiagnostic* const* items;
  size_t count;
} UmberDiagnostics;

typedef enum UmberDiagnosticStyle {
  UMBER_DIAGNOSTIC_STYLE_PLAIN,
  UMBER_DIAGNOSTIC_STYLE_COLOR,
  UMBER_DIAGNOSTIC_STYLE_JSON,
} UmberDiagnosticStyle;

typedef enum UmberSlotKind {
  UMBER_SLOT_UNIFORM_BUFFER,
  UMBER_SLOT_STORAGE_BUFFER,
  UMBER_SLOT_READ_ONLY_STORAGE_BUFFER,
  UMBER_SLOT_TEXTURE,
  UMBER_SLOT_STORAGE_TEXTURE,
  UMBER_SLOT_READ_ONLY_STORAGE_TEXTURE,
  UMBER_SLOT_SAMPLER,
  UMBER_SLOT_EXTERNAL_PLANE0,
  UMBER_SLOT_EXTERNAL_PLANE1,
  UMBER_SLOT_EXTERNAL_PARAMETERS,
  UMBER_SLOT_IMMEDIATES,
  UMBER_SLOT_VERTEX_BUFFER,
  UMBER_SLOT_ARGUMENT_BUFFER,
  UMBER_SLOT_ACCELERATION_STRUCTURE,
  UMBER_SLOT_COLOR_INPUT,
} UmberSlotKind;

typedef struct UmberSlot {
  UmberSlotKind kind;
  UmberBindingPoint source;
  const UmberBindingPoint* sampler;  // May be NULL.
  UmberBindingPoint target;
  const char* name;
} UmberSlot;

typedef enum UmberHiddenKind {
  UMBER_HIDDEN_FIRST_VERTEX,
  UMBER_HIDDEN_FIRST_INSTANCE,
  UMBER_HIDDEN_NUM_WORKGROUPS,
  UMBER_HIDDEN_DEPTH_RANGE,
  UMBER_HIDDEN_BUFFER_SIZE,
  UMBER_HIDDEN_BUFFER_OFFSET,
  UMBER_HIDDEN_TEXTURE_LEVELS,
  UMBER_HIDDEN_TEXTURE_SAMPLES,
  UMBER_HIDDEN_VERTEX_BUFFER_SIZE,
  UMBER_HIDDEN_FRAMEBUFFER_HEIGHT,
  UMBER_HIDDEN_ZERO,
  UMBER_HIDDEN_BINDING_COUNT,
  UMBER_HIDDEN_DRAW_INDEX,
} UmberHiddenKind;

typedef struct UmberHiddenValue {
  UmberHiddenKind kind;
  uint32_t offset;
  UmberBindingPoint resource;
} UmberHiddenValue;

typedef struct UmberOutput {
  bool ok;
  const UmberDiagnostics* diagnostics;
  const uint32_t* spirv;
  size_t spirv_word_count;
  const char* text;
  size_t text_size;
  const char* entry_point;
  UmberStage stage;
  uint32_t version_major;
  uint32_t version_minor;
  uint32_t workgroup_size[3];
  uint32_t subgroup_size;
  uint64_t workgroup_memory_size;
  const UmberSlot* const* slots;
  size_t slot_count;
  const UmberHiddenValue* const* hidden_values;
  size_t hidden_value_count;
  uint32_t immediate_size;
  bool uses_invariant;
  bool uses_vertex_index;
  bool uses_instance_index;
  const char* const* compiler_flags;
  size_t compiler_flag_count;
  const char* const* device_features;
  size_t device_feature_count;
} UmberOutput;

UMBER_API const char* umber_version(void);

// For each `char*` that a function returns.
UMBER_API void umber_string_release(char* string);

// With the defaults, and the default set of extensions. NULL if memory runs out.
UMBER_API UmberOptions* umber_options_create(void);
UMBER_API void umber_options_release(UmberOptions* options);

// Sets any option, as SetOption of umber/named_options.h does: ("target", "msl"). Returns NULL, or
// why not, in a string that lives until the next call with these options.
UMBER_API const char* umber_options_set(UmberOptions* options, const char* path, const char* value);
// Replaces all options by those that ReadOptionsJson of umber/options_file.h finds in `json`, or
// changes nothing and says why, as umber_options_set does. It needs the part `options_file`.
UMBER_API const char* umber_options_read_json(UmberOptions* options, const char* json, size_t size);
// If memory runs out in one of these two, it does so in every later call that would read the
// overrides or the bindings: no shader is compiled with a setting lost.
UMBER_API void umber_options_set_override(UmberOptions* options, const char* key, double value);
UMBER_API void umber_options_map_binding(UmberOptions* options, UmberBindingPoint source,
                                         UmberBindingPoint target);
// For umber_program_parse. NULL stands for all extensions. Returns false if `name` is unknown.
UMBER_API bool umber_options_allow_extension(UmberOptions* options, const char* name, bool allowed);
UMBER_API void umber_options_set_dialect(UmberOptions* options, UmberDialect dialect);

// Both cover what umber_generate reads, and so not the allowed extensions. If memory runs out, the
// hash is 0.
UMBER_API char* umber_options_to_json(const UmberOptions* options);
UMBER_API uint64_t umber_options_hash(const UmberOptions* options);

// Never NULL: a wrong shader gives a program that is not ok. `options` may be NULL.
UMBER_API UmberProgram* umber_program_parse(const char* source, size_t size,
                                            const UmberOptions* options);
// The same, for one module that is spread over several files. They are copied.
UMBER_API UmberProgram* umber_program_parse_files(const UmberSourceFile* files, size_t count,
                                                  const UmberOptions* options);
// The same, for a SPIR-V module, as Program::FromSpirv reads it. This and the next need the part
// `spirv_reader`.
UMBER_API UmberProgram* umber_program_from_spirv(const uint32_t* words, size_t word_count,
                                                 const UmberOptions* options);
// Sets an option of that, as SetSpirvOption of umber/spirv_reader.h does. It returns what
// umber_options_set would.
UMBER_API const char* umber_options_set_spirv(UmberOptions* options, const char* name,
                                              const char* value);
UMBER_API void umber_program_release(UmberProgram* program);
// Returns `*size` bytes, which need not end with NUL.
UMBER_API const char* umber_program_source(const UmberProgram* program, size_t* size);
UMBER_API bool umber_program_ok(const UmberProgram* program);
UMBER_API const UmberDiagnostics* umber_program_diagnostics(const UmberProgram* program);

// The transforms of umber/transforms.h. Each gives a new program, to be released like any other.
UMBER_API UmberProgram* umber_program_clone(const UmberProgram* program);
UMBER_API UmberProgram* umber_program_single_entry_point(const UmberProgram* program,
                                                         const char* entry_point);
UMBER_API UmberProgram* umber_program_rename_all(const UmberProgram* program);
// These read only the overrides, and only the bindings, of `options`.
UMBER_API UmberProgram* umber_program_substitute_overrides(const UmberProgram* program,
                                                           const UmberOptions* options);
UMBER_API UmberProgram* umber_program_remap_bindings(const UmberProgram* program,
                                                     const UmberOptions* options);

// Never NULL. `options` may be NULL. The output may outlive both arguments.
UMBER_API const UmberOutput* umber_generate(const UmberProgram* program,
                                            const UmberOptions* options);
UMBER_API void umber_output_release(const UmberOutput* output);

// `diagnostics` comes from a program or an output; `file` names the file that has no name.
UMBER_API char* umber_diagnostics_format(const UmberDiagnostics* diagnostics, const char* file,
                                         UmberDiagnosticStyle style);

#ifdef __cplusplus
}
#endif

#endif  // UMBER_UMBER_C_H_
