// SPDX-License-Identifier: Apache-2.0
//
// Compiles many entry points for one public call. Those that share functions each compile them
// anew, so the limits on work and output hold for all of them together.
#ifndef UMBER_SRC_BATCH_BATCH_H_
#define UMBER_SRC_BATCH_BATCH_H_

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "src/base/arena.h"
#include "src/base/work_budget.h"
#include "umber/generate.h"

namespace umber {

namespace writer {
struct Job;
}  // namespace writer

// A call gives up after this many entry points have failed: to find the line of each error takes a
// pass over the source.
inline constexpr size_t kMostFailures = 4;

// What takes the place of the target's writer, as in `Compilation`.
struct OtherWriter {
  void (*write)(const writer::Job&) = nullptr;
  std::string_view stop_after = {};
};

// The work of one call on many entry points. A memory budget above the default raises its limit.
class SharedWork {
 public:
  explicit SharedWork(size_t memory_budget, WorkBudget spent = {});

  // An entry point is begun only while some work is left, so the last one may pass the limit.
  bool ok() const { return work_.ok(); }
  Diagnostic Refusal() const;

  // These go round the work on one entry point, which has a new arena to itself.
  void Lend(Arena& arena) const { arena.work() = work_; }
  void TakeBack(Arena& arena);

  void Spend(uint64_t steps) { work_.Spend(steps); }

 private:
  WorkBudget work_;
};

class Batch {
 public:
  // `work` is what the call has spent so far.
  Batch(const Program& program, const Options& options, WorkBudget work = {});

  // `Generate`, for a caller that has its own `GuardMemory`. The program must be `ok`.
  Output Generate(std::string_view entry_point, OtherWriter other = {});

  // Whether a failure was for want of memory, work or room for output. Such a failure takes as long
  // as a compile can, and the next entry point is likely to meet it too.
  bool exhausted() const { return exhausted_; }

 private:
  const Program& program_;
  Options options_;
  SharedWork work_;
  size_t output_bytes_ = 0;
  bool exhausted_ = false;
};

// `GenerateAll`, for a caller that has its own `GuardMemory`. The program must be `ok`.
Outputs GenerateEach(const Program& program, const Options& options, OtherWriter other = {});

}  // namespace umber

#endif  // UMBER_SRC_BATCH_BATCH_H_
