#pragma once

// Guesses at what lets an owner make its pods. None is proved yet.

#include "diagnose/owners/refusals.h"
#include "diagnose/remedies/remedy.h"

namespace schedscope {

// For a finding's `cause`. Quotas that are too small are left to `raise_quotas`.
Remedies changes_for(std::string_view cause, const Workload& owner, const World& world);
// One for each quota.
Remedies raise_quotas(const std::vector<QuotaShortfall>& shortfalls);

}  // namespace schedscope
