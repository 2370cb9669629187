#pragma once

#include <unordered_map>

#include "api/pod.h"
#include "apiserver/kinds.h"

namespace schedscope {

// This is for speed only. The spec of a new pod is validated, admitted and decoded once, and its
// replicas, which have the same text, share the result.
class SpecCache {
 public:
  // The request's manifest lacks its spec, which is still `spec_json`.
  std::shared_ptr<const PodSpec> admit(AdmissionChain chain, const KindRules& rules,
                                       const AdmissionRequest& request, std::string_view spec_json);
  // Keeps the specs, although what admission reads has changed since the last `admit`.
  void ignore_changes(AdmissionChain chain, const ObjectStore& objects);

 private:
  struct AdmittedSpec {
    std::shared_ptr<const PodSpec> spec;
    std::vector<Remark> remarks;
  };

  std::uint64_t admission_version_ = 0;
  std::unordered_map<std::string, AdmittedSpec, TextHash> specs_;  // By namespace and text.
};

}  // namespace schedscope
