#pragma once

// Whether a ResourceQuota refuses an object, and why.

#include "admission/quota_usage.h"
#include "base/errors.h"

namespace schedscope {

struct QuotaRefusal {
  // An item that some containers have no amount for, though each must.
  struct Unstated {
    Symbol resource;
    std::vector<Symbol> containers;
  };
  struct Exceeded {
    Symbol resource;
    Quantity requested;
    Quantity used;
    Quantity hard;
  };

  std::shared_ptr<const ResourceQuota> quota;
  // Only one of these two has anything.
  std::vector<Unstated> unstated;
  std::vector<Exceeded> exceeded;
  std::string message;  // The real API server's.

  Reason reason() const;
};

// Of the first quota that refuses `object`. `old` is what it would update, if anything.
std::optional<QuotaRefusal> quota_refusal(const Object& object, const Object* old,
                                          const ObjectStore& objects);

// The same for an object that has just been stored without being judged.
std::optional<QuotaRefusal> quota_refusal_in_hindsight(const Object& object,
                                                       const ObjectStore& objects);

// Such a refusal is no fault of the manifest: the same request may pass later.
inline bool is_quota_refusal(const InputError& error) {
  return error.cause().is("Quota.Exceeded") || error.cause().is("Quota.MustSpecify");
}

}  // namespace schedscope
