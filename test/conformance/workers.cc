// SPDX-License-Identifier: Apache-2.0
//
// Workers take batches from a counter in shared memory, and note there which one they hold. When
// one dies, its successor goes through that batch a case at a time, so the blame falls on one case.
#include "test/conformance/workers.h"

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <map>
#include <new>
#include <system_error>
#include <vector>

#include "absl/strings/str_replace.h"
#include "test/harness/system.h"

namespace umber::test {
namespace {

// An array that child processes share.
template <typename T>
class Shared {
 public:
  explicit Shared(size_t count) : bytes_(count * sizeof(T)) {
    void* memory = mmap(nullptr, bytes_, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) throw std::system_error(errno, std::generic_category(), "mmap");
    items_ = new (memory) T[count];
  }
  Shared(const Shared&) = delete;
  Shared& operator=(const Shared&) = delete;
  ~Shared() { munmap(items_, bytes_); }

  T* operator->() const { return items_; }
  T& operator[](size_t index) const { return items_[index]; }

 private:
  size_t bytes_;
  T* items_;
};

struct Counters {
  std::atomic<size_t> next = 0;
  std::atomic<size_t> passed = 0;
  std::atomic<size_t> failed = 0;
};

// Cases `begin` to `end` are taken and not yet reported; the first `running` are under way.
struct Claim {
  size_t begin = 0;
  size_t end = 0;
  size_t running = 0;
};

std::string DescribeDeath(int status) {
  if (WIFEXITED(status)) return "exited with status " + std::to_string(WEXITSTATUS(status));
  if (WTERMSIG(status) == SIGALRM) return "timed out";
  return std::string("crashed: ") + strsignal(WTERMSIG(status));
}

class Pool {
 public:
  Pool(std::span<const RawCase> cases, const RunSettings& settings)
      : cases_(cases), settings_(settings), counters_(1), claims_(settings.jobs) {}

  Tally Run() {
    for (size_t i = 0; i < settings_.jobs; ++i) Start(claims_[i]);
    while (!workers_.empty()) {
      int status = 0;
      const auto worker = workers_.extract(wait(&status));
      if (worker) Replace(*worker.mapped(), status);
    }
    return {counters_->passed, counters_->failed, CountReasons("refusals"), CountReasons("skips")};
  }

 private:
  void Start(Claim& claim) {
    const pid_t worker = fork();
    if (worker < 0) throw std::system_error(errno, std::generic_category(), "fork");
    if (worker == 0) {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      // What a crashed worker leaves behind then goes with the folder.
      setenv("TMPDIR", folder_.path().c_str(), /*overwrite=*/1);
      Work(claim);
      std::exit(0);
    }
    workers_[worker] = &claim;
  }

  void Replace(Claim& claim, int status) {
    if (claim.running == 0) {
      if (status != 0) Report("a worker", Verdict::Failed(DescribeDeath(status)));
      return;
    }
    if (claim.running == 1) {
      Report(cases_[claim.begin++].id, Verdict::Failed(DescribeDeath(status)));
    }
    claim.running = 0;
    Start(claim);
  }

  // An exception ends the worker, as a crash would.
  void Work(Claim& claim) noexcept {
    const std::unique_ptr<Oracle> oracle = MakeOracle(settings_.oracle);
    while (claim.begin < claim.end) Check(claim, 1, *oracle);

    const size_t batch = settings_.check.mode == Mode::kValidate ? 1 : oracle->batch_size();
    while ((claim.begin = counters_->next.fetch_add(batch)) < cases_.size()) {
      claim.end = std::min(claim.begin + batch, cases_.size());
      Check(claim, claim.end - claim.begin, *oracle);
    }
  }

  void Check(Claim& claim, size_t count, Oracle& oracle) {
    claim.running = count;
    alarm(settings_.timeout_seconds * static_cast<unsigned>(1 + count / 16));
    const auto verdicts = CheckCases(cases_.subspan(claim.begin, count), settings_.check, oracle);
    alarm(0);
    for (const std::optional<Verdict>& verdict : verdicts) {
      if (verdict) Report(cases_[claim.begin].id, *verdict);
      ++claim.begin;
    }
    claim.running = 0;
  }

  void Report(const std::string& id, const Verdict& verdict) {
    if (verdict.passed()) {
      ++counters_->passed;
    } else if (verdict.failed()) {
      ++counters_->failed;
      PrintFailure(id, verdict);
    } else {
      std::ofstream(folder_.File(verdict.refused() ? "refusals" : "skips"), std::ios::app)
          << absl::StrReplaceAll(verdict.reason, {{"\n", " "}}) + "\n";
    }
  }

  std::map<std::string, size_t> CountReasons(const char* name) const {
    std::map<std::string, size_t> counts;
    std::ifstream file(folder_.File(name));
    for (std::string reason; std::getline(file, reason);) ++counts[reason];
    return counts;
  }

  const std::span<const RawCase> cases_;
  const RunSettings& settings_;
  const TempDir folder_;
  const Shared<Counters> counters_;
  const Shared<Claim> claims_;
  std::map<pid_t, Claim*> workers_;
};

}  // namespace

Tally RunCases(std::span<const RawCase> cases, const RunSettings& settings) {
  return Pool(cases, settings).Run();
}

}  // namespace umber::test
