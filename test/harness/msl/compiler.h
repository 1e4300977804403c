// SPDX-License-Identifier: Apache-2.0
//
// Compiles MSL with clang and the stand-in library of metal/, many shaders to a process.
#ifndef UMBER_TEST_HARNESS_MSL_COMPILER_H_
#define UMBER_TEST_HARNESS_MSL_COMPILER_H_

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "test/harness/system.h"
#include "test/harness/verdict.h"

namespace umber::test::msl {

struct Source {
  std::string_view text;
  std::span<const std::string> flags;  // For Metal's compiler. One that it lacks fails the shader.
};

class Compiler {
 public:
  // Gives a verdict for each shader, from the checker and then from clang.
  std::vector<Verdict> Check(std::span<const Source> shaders);

  // The same for kernels, and links those that pass into the shared library at `path`. Shader N
  // becomes `extern "C" void KernelSymbol(N)(const MetalInvocation*)`. Undefined behaviour traps.
  std::vector<Verdict> Link(std::span<const Source> shaders, const std::string& path);

  // Compiles each of `files` on its own with clang alone, and links them as Metal links a library.
  Verdict LinkFiles(std::span<const std::string> files);

  static std::string KernelSymbol(size_t index);

 private:
  std::vector<Verdict> Compile(std::span<const Source> shaders, const std::string& path);
  Verdict PrecompileLibrary();

  TempDir folder_;
  bool precompiled_ = false;
};

}  // namespace umber::test::msl

#endif  // UMBER_TEST_HARNESS_MSL_COMPILER_H_
