// SPDX-License-Identifier: Apache-2.0
//
// Writes programs that fill workgroup variables, or just fail to, and then read them. They aim at
// the proof that a variable needs no zeros. They race, but only ever store 7, and report only a
// read of neither that nor zero. That needs a runner which poisons the memory, as MSL's does.
#ifndef UMBER_TEST_DIFFERENTIAL_WORKGROUP_MEMORY_H_
#define UMBER_TEST_DIFFERENTIAL_WORKGROUP_MEMORY_H_

#include <cstdint>

#include "test/differential/generator.h"

namespace umber::test {

GeneratedProgram GenerateWorkgroupMemory(uint64_t seed);

}  // namespace umber::test

#endif  // UMBER_TEST_DIFFERENTIAL_WORKGROUP_MEMORY_H_
