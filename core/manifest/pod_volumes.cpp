#include "manifest/pod_volumes.h"

#include "manifest/names.h"

namespace schedscope {

std::vector<PodVolume> decode_pod_volumes(const Field& list) {
  std::vector<PodVolume> volumes;
  for (const Field& item : list.items()) {
    const Field name = item["name"].required();
    check_dns_label(name.text(), name);
    if (const Field claim = item["persistentVolumeClaim"]) {
      volumes.push_back({name.symbol(), PodVolume::Source::Claim,
                         std::string(claim["claimName"].required().text())});
    } else if (item["ephemeral"]) {
      volumes.push_back({name.symbol(), PodVolume::Source::Ephemeral});
    }
  }
  if (!volumes.empty()) list.warn("persistent volumes are not modelled, and are ignored");
  return volumes;
}

}  // namespace schedscope
