// SPDX-License-Identifier: Apache-2.0
//
// What DXC or FXC must be told, beyond the entry point and the profile.
#ifndef UMBER_SRC_WRITER_HLSL_COMPILER_FLAGS_H_
#define UMBER_SRC_WRITER_HLSL_COMPILER_FLAGS_H_

#include "src/writer/writer.h"

namespace umber::writer::hlsl {

// Sets `Output::compiler_flags`, once `Output::version` is known.
void SetCompilerFlags(const Job& job, bool uses_f16);

}  // namespace umber::writer::hlsl

#endif  // UMBER_SRC_WRITER_HLSL_COMPILER_FLAGS_H_
