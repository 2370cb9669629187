#pragma once

#include <map>

#include "controllers/controller.h"

namespace schedscope {

// The controllers' keys that a quota has refused, each with its backoff. No controller watches
// quotas: it tries again ever more slowly, for ever. So a step waits for a retry only once that may
// succeed. Upstream: the rate limiter of each controller's work queue.
class QuotaRetries {
 public:
  struct Waiting {
    const Controller* controller = nullptr;
    RefusalRecord refusal;  // The first of its last sync.
    int failures = 0;
    Millis retry_at = 0;

    // "ReplicaSet default/web-5d9".
    std::string title(const std::string& key) const;
  };
  // By the key, which starts with its namespace, and the controller's id.
  using Table = std::map<std::pair<std::string, Symbol>, Waiting>;

  const Table& waiting() const { return waiting_; }
  bool is_idle() const { return waiting_.empty() && !refusal_in_sync_; }

  void note(RefusalRecord refusal);
  // The first of the sync that is under way.
  const std::optional<RefusalRecord>& refusal_in_sync() const { return refusal_in_sync_; }
  void end_sync(const ControllerContext& context, const std::string& key);
  void observe(const Change& change, AdmissionChain chain, Millis now, WorkQueue& work);
  void warn_of_waiting(Warnings& warnings) const;

 private:
  Table waiting_;
  std::optional<RefusalRecord> refusal_in_sync_;
};

// Takes off its quotas a deleted pod that stays far beyond its grace period.
const Controller& quota_controller();

}  // namespace schedscope
