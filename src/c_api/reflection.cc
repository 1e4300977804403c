// SPDX-License-Identifier: Apache-2.0
//
// Reflection for C.
#include "umber/reflection.h"
#include "src/base/out_of_memory.h"
#include "src/c_api/handles.h"
#include "umber/umber_c_reflection.h"

namespace umber {
namespace {

struct CReflection : UmberReflection {
  explicit CReflection(Reflection reflection) : original(std::move(reflection)) {
    mirror.Copy(original, static_cast<UmberReflection&>(*this));
  }

  Reflection original;
  CMirror mirror;
};

// Stands in when memory runs out. It is no `CReflection`, and is never freed.
constexpr UmberReflection kNoMemoryReflection = {.too_large = true};

}  // namespace
}  // namespace umber

const UmberReflection* umber_reflect(const UmberProgram* program) {
  const auto reflect = [&]() -> const UmberReflection* {
    return new umber::CReflection(umber::Reflect(program->program));
  };
  return umber::GuardMemory(reflect, [] { return &umber::kNoMemoryReflection; });
}

void umber_reflection_release(const UmberReflection* reflection) {
  if (reflection == &umber::kNoMemoryReflection) return;
  delete static_cast<const umber::CReflection*>(reflection);
}

const UmberFunction* umber_reflection_find_function(const UmberReflection* reflection,
                                                    const char* name) {
  if (reflection->too_large) return nullptr;
  const umber::Reflection& original = static_cast<const umber::CReflection*>(reflection)->original;
  const umber::FunctionInfo* found = original.FindFunction(name);
  return found != nullptr ? reflection->functions[found - original.functions.data()] : nullptr;
}

const UmberEntryPoint* umber_reflection_find_entry_point(const UmberReflection* reflection,
                                                         const char* name, UmberStage stage) {
  if (reflection->too_large) return nullptr;
  const umber::Reflection& original = static_cast<const umber::CReflection*>(reflection)->original;
  std::optional<umber::Stage> wanted;
  if (stage != UMBER_STAGE_NONE) wanted = static_cast<umber::Stage>(stage);
  const umber::EntryPointInfo* found = original.FindEntryPoint(name, wanted);
  return found != nullptr ? reflection->entry_points[found - original.entry_points.data()]
                          : nullptr;
}
