// SPDX-License-Identifier: Apache-2.0
//
// C++ types with the memory layout of WGSL's.
#ifndef UMBER_SRC_HOST_STRUCTS_H_
#define UMBER_SRC_HOST_STRUCTS_H_

#include <cstdint>
#include <string>
#include <vector>

#include "src/host/cpp_text.h"
#include "umber/reflection.h"

namespace umber::host {

struct CppStruct {
  uint32_t type = 0;  // In `Reflection::types`.
  std::string name;   // In the module's namespace.
  // In a shared set, it is defined by this name in an inline namespace that stands for its layout.
  // So the same struct is one type in all modules, and different ones of one name do not clash.
  std::string shared_name;
  std::string layout;
};

struct CppTypes {
  // By type: its qualified name, or nothing if it is not host-shareable.
  std::vector<std::string> names;
  std::vector<CppStruct> structs;
  std::string shared_space;     // Empty unless the structs are shared.
  std::string constants_space;  // "constants", unless a struct has that name.
};

// Empty for a scalar that is not host-shareable, and for an array of such.
const char* CppScalar(TypeInfo::Kind kind);
std::string CppArray(const std::string& element, uint64_t count);

// The bytes between a struct's member and the next one, or its end.
uint64_t PaddingAfter(const Reflection& reflection, const TypeInfo& type, size_t member);

// `shared` is `HostOptions::shared_structs`. Stops short if the names pass the output limit.
CppTypes NameCppTypes(const Reflection& reflection, const std::string& space,
                      const std::string& shared);

// Outside any namespace: defines each host-shareable struct, and asserts its layout.
void WriteStructs(const Reflection& reflection, const CppTypes& types, const std::string& space,
                  Code& code);

}  // namespace umber::host

#endif  // UMBER_SRC_HOST_STRUCTS_H_
