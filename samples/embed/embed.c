// SPDX-License-Identifier: Apache-2.0
//
// Parses a shader, prints the layout of its buffer, and makes Metal for one pipeline.
#include <stdio.h>
#include <string.h>

#include "umber/umber_c_reflection.h"

static const char kSource[] =
    "struct Light { color: vec3f, power: f32 }\n"
    "override exposure = 1.0;\n"
    "@group(0) @binding(3) var<uniform> light: Light;\n"
    "@fragment fn shade() -> @location(0) vec4f {\n"
    "  return vec4f(light.color * light.power * exposure, 1);\n"
    "}\n";

static void PrintDiagnostics(const UmberDiagnostics* diagnostics) {
  char* text = umber_diagnostics_format(diagnostics, "shade.wgsl", UMBER_DIAGNOSTIC_STYLE_PLAIN);
  if (text != NULL) fputs(text, stderr);
  umber_string_release(text);
}

static void PrintLayouts(const UmberProgram* program) {
  const UmberReflection* reflection = umber_reflect(program);
  for (size_t i = 0; i < reflection->variable_count; ++i) {
    const UmberType* type = reflection->types[reflection->variables[i]->type];
    for (size_t j = 0; j < type->member_count; ++j) {
      printf("// %s is at byte %u\n", type->members[j]->name, (unsigned)type->members[j]->offset);
    }
  }
  umber_reflection_release(reflection);
}

static bool PrintMetal(const UmberProgram* program) {
  UmberOptions* options = umber_options_create();
  if (options == NULL) return false;
  const char* refusal = umber_options_set(options, "target", "msl");
  if (refusal != NULL) fputs(refusal, stderr);
  umber_options_set_override(options, "exposure", 0.5);
  umber_options_map_binding(options, (UmberBindingPoint){0, 3}, (UmberBindingPoint){0, 7});
  const UmberOutput* output = umber_generate(program, options);
  PrintDiagnostics(output->diagnostics);
  fputs(output->text, stdout);
  const bool ok = output->ok && strstr(output->text, "buffer(7)") != NULL;
  umber_output_release(output);
  umber_options_release(options);
  return ok;
}

int main(void) {
  UmberProgram* program = umber_program_parse(kSource, strlen(kSource), NULL);
  PrintDiagnostics(umber_program_diagnostics(program));
  PrintLayouts(program);
  const bool ok = umber_program_ok(program) && PrintMetal(program);
  umber_program_release(program);
  return ok ? 0 : 1;
}
