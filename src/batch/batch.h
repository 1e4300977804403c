// SPDX-License-Identifier: Apache-2.0
//
// Compiles many entry points for one public call. Those that share functions each compile them
// anew, so the limits on work and output hold for all of them together.
#ifndef UMBER_SRC_BATCH_BATCH_H_
#define UMBER_SRC_BATCH_BATCH_H_

#include <cstddef>
#include <string_view>

#include "src/base/work_budget.h"
#include "umber/generate.h"

namespace umber {

namespace writer {
struct Job;
}  // namespace writer

// What takes the place of the target's writer, unless it is null.
using OtherWriter = void (*)(const writer::Job&);

class Batch {
 public:
  // `work` is what the call has spent so far. A memory budget above the default raises its limit.
  Batch(const Program& program, const Options& options, WorkBudget work = {});

  // `Generate`, for a caller that has its own `GuardMemory`. The program must be `ok`.
  Output Generate(std::string_view entry_point, OtherWriter write = nullptr);

  // Whether a failure was for want of memory, work or room for output. Such a failure takes as long
  // as a compile can, and the next entry point is likely to meet it too.
  bool exhausted() const { return exhausted_; }

 private:
  const Program& program_;
  Options options_;
  WorkBudget work_;
  size_t output_bytes_ = 0;
  bool exhausted_ = false;
};

// `GenerateAll`, for a caller that has its own `GuardMemory`. The program must be `ok`.
Outputs GenerateEach(const Program& program, const Options& options, OtherWriter write = nullptr);

}  // namespace umber

#endif  // UMBER_SRC_BATCH_BATCH_H_
