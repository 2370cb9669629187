#include "api/resource_quota.h"

namespace schedscope {

std::string format_usage(const ResourceQuota::Item& item, Quantity amount) {
  const bool is_bytes = item.measure == ResourceQuota::Measure::Storage ||
                        item.subject == kMemory || item.subject == kEphemeralStorage ||
                        is_huge_pages(item.subject);
  // Kubernetes keeps the suffixes of the first amount that it added, which is seldom the longer
  // way.
  return is_bytes && amount.is_whole() ? format_bytes(amount.units())
                                       : format_canonical(amount, false);
}

}  // namespace schedscope
