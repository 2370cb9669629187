#pragma once

// The bounds on a run, which docs/limits.md explains. Each check throws an InputError that names
// its limit.

#include "sim/scenario.h"

namespace schedscope {

inline constexpr Millis kLongestRun = kHour * 24 * 366 * 10;
inline constexpr std::int64_t kMostExtraTicks = 2'000'000;

// For an object that has just been created.
void check_room(const ObjectStore& objects, Symbol kind);
// Refuses workloads that want too many pods, before any of those is made.
void check_demand(const ObjectStore& objects, const Scenario& scenario);
void check_clock(Millis time);

// Bounds the ticks that bring no progress, as when pods are retried for a year. Each step has an
// allowance for the size of its cluster; all steps share a reserve for ticks beyond that. Progress
// renews both, so there is no bound on work that gets somewhere.
class TickBudget {
 public:
  void begin_step() {
    ticks_in_step_ = uncounted_ = 0;
    is_spent_ = false;
  }
  void renew() { *this = {}; }
  void spend(const ObjectStore& objects);
  bool is_spent() const { return is_spent_; }
  void check() const;
  // Refuses now what `ticks` more would come to.
  void check_ahead(std::int64_t ticks, const ObjectStore& objects) const;

 private:
  std::int64_t extra_ticks_after(std::int64_t ticks, const ObjectStore& objects) const;

  std::int64_t ticks_in_step_ = 0;
  std::int64_t uncounted_ = 0;
  std::int64_t extra_ticks_ = 0;
  bool is_spent_ = false;
};

}  // namespace schedscope
