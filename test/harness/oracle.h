// SPDX-License-Identifier: Apache-2.0
//
// An independent judge of one target's code: it validates the code, and runs it.
//
// Work comes in batches, so that a slow external tool starts once for many shaders. An oracle
// lives long and is used by one thread; it should start its tools on first use, since it may be
// asked only to validate. It may crash or hang: the corpus runner keeps it in a worker process.
#ifndef UMBER_TEST_HARNESS_ORACLE_H_
#define UMBER_TEST_HARNESS_ORACLE_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "test/harness/scene.h"
#include "test/harness/verdict.h"
#include "umber/generate.h"
#include "umber/program.h"

namespace umber::test {

// Generated code, and what it was generated with.
struct Shader {
  Options options;
  Output output;
  Dialect dialect = Dialect::kWebGpu;  // Of the source, and so of WGSL output.
};

struct Job {
  std::vector<Shader> shaders;  // A compute shader, or a vertex and then a fragment shader.
  Scene scene;
};

// What a job left behind. All is empty unless it ran, which is what `verdict` tells.
struct Readback {
  Verdict verdict;
  std::vector<Bytes> buffers;   // The whole of each of Scene::buffers.
  std::vector<Bytes> textures;  // Each of Scene::textures; may be empty unless it is storage.
  std::vector<Bytes> colors;    // Each of Draw::colors, tightly packed, top row first.
  Bytes depth;                  // If Draw::depth, and there is one sample.
};

class Oracle {
 public:
  virtual ~Oracle() = default;

  // Sets the target, and whatever else this way of checking needs. The caller's options, the entry
  // point and the overrides are already there.
  virtual void Configure(Options& options) const = 0;

  // How much of WGSL the target can express, which decides when an `unsupported` error is right.
  enum class Coverage : uint8_t {
    kAll,        // Never, unless a case leaves the target out of its list.
    kMost,       // Unless a case lists the target.
    kOldDialect  // Even then, since a case that lists a target means its newer versions.
  };
  virtual Coverage coverage() const { return Coverage::kAll; }

  // Whether the tests of test/gpu use this oracle. One that only validates does not.
  virtual bool runs_scenes() const { return true; }

  // How many cases to gather for one call.
  virtual size_t batch_size() const { return 1; }

  // Each gives one result for each input, in order. Every output is `ok`.
  virtual std::vector<Verdict> Validate(std::span<const Shader> shaders) = 0;
  virtual std::vector<Readback> Run(std::span<const Job> jobs) = 0;
};

// For a shader that was not generated and whose case lists no targets: a refusal if the oracle's
// target lacks something that the shader uses, and else a failure.
Verdict JudgeUnsupported(const Oracle& oracle, const Output& output, std::string_view source);

// The names that MakeOracle knows, which are those of `umber-conformance --target`.
std::vector<std::string> OracleNames();

// Null for an unknown name. An oracle whose tools are not installed skips, and says what it lacks.
std::unique_ptr<Oracle> MakeOracle(std::string_view name);

}  // namespace umber::test

#endif  // UMBER_TEST_HARNESS_ORACLE_H_
