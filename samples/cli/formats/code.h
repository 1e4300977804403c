// SPDX-License-Identifier: Apache-2.0
//
// The formats that hold shader code, and the one that only checks.
#ifndef SAMPLES_CLI_FORMATS_CODE_H_
#define SAMPLES_CLI_FORMATS_CODE_H_

#include "samples/cli/translation.h"

namespace umber::cli {

void WriteCode(const Program& program, Translation& translation);
void WriteAssembly(const Program& program, Translation& translation);
// Turns each of the translation's binaries into text.
void Disassemble(Translation& translation);
// WGSL, which alone takes the module whole.
void WriteModule(const Program& program, Translation& translation);
void WriteAst(const Program& program, Translation& translation);
void WriteNothing(const Program& program, Translation& translation);

}  // namespace umber::cli

#endif  // SAMPLES_CLI_FORMATS_CODE_H_
