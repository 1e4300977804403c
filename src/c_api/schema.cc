// SPDX-License-Identifier: Apache-2.0
//
// Reflection and outputs as JSON, for languages that would rather parse that than read C structs.
#include <string>

#include "src/base/out_of_memory.h"
#include "src/c_api/handles.h"
#include "src/schema/json_printer.h"
#include "src/schema/reflection_table.h"
#include "umber/reflection.h"

char* umber_reflect_json(const UmberProgram* program) {
  const std::string json = umber::FormatReflectionJson(umber::Reflect(program->program));
  return json.empty() ? nullptr : umber::NewCString(json);
}

char* umber_output_to_json(const UmberOutput* output) {
  if (output == umber::NoMemoryOutput()) return nullptr;
  return umber::GuardMemory([&] {
    umber::JsonPrinter json;
    json.BeginObject();
    VisitFields(static_cast<const umber::COutput*>(output)->original,
                [&](const umber::Field& field, const auto& value, auto) {
                  if (field.name != "ok" && field.name != "spirv" && field.name != "text")
                    json.PrintField({field.name}, value);
                });
    return umber::NewCString(json.EndObject().Take());
  });
}
