#pragma once

// The bounds on a run, which docs/limits.md explains. Each check throws an InputError that names
// its limit.

#include "sim/scenario.h"

namespace schedscope {

inline constexpr Millis kLongestRun = kHour * 24 * 366 * 10;
inline constexpr std::int64_t kMostOvertime = 2'000'000;

// For an object that has just been created.
void check_room(const ObjectStore& objects, Symbol kind);
// Refuses workloads that want too many pods, before any of those is made.
void check_demand(const ObjectStore& objects, const Scenario& scenario);
void check_clock(Millis time);

// Bounds the moves that bring no progress, as when pods are retried for a year. Each step has an
// allowance for the size of its cluster; all steps share a reserve for moves beyond that. Progress
// renews both, so there is no bound on work that gets somewhere.
class MoveBudget {
 public:
  void begin_step() {
    moves_in_step_ = uncounted_ = 0;
    is_spent_ = false;
  }
  void renew() { *this = {}; }
  void spend(const ObjectStore& objects);
  bool is_spent() const { return is_spent_; }
  void check() const;
  // Refuses now what `moves` more would come to.
  void foresee(std::int64_t moves, const ObjectStore& objects) const;

 private:
  std::int64_t overtime_after(std::int64_t moves, const ObjectStore& objects) const;

  std::int64_t moves_in_step_ = 0;
  std::int64_t uncounted_ = 0;
  std::int64_t overtime_ = 0;
  bool is_spent_ = false;
};

}  // namespace schedscope
