// SPDX-License-Identifier: Apache-2.0
//
// The code that an integration header holds, with all that its host must bind and supply.
#ifndef UMBER_SRC_HOST_COMPILED_CODE_H_
#define UMBER_SRC_HOST_COMPILED_CODE_H_

#include "src/host/cpp_text.h"
#include "umber/generate.h"

namespace umber::host {

// Outside any namespace: the types of the tables below.
void WriteCompiledCodeTypes(Code& code);

// Within a KernelInfo.
void WriteCompiledCode(const Output& output, Code& code);

}  // namespace umber::host

#endif  // UMBER_SRC_HOST_COMPILED_CODE_H_
