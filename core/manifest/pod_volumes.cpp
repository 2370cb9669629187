#include "manifest/pod_volumes.h"

#include "manifest/disks.h"
#include "manifest/metadata.h"
#include "manifest/names.h"
#include "manifest/storage.h"

namespace schedscope {
namespace {

void check_claim_template(const Field& ephemeral) {
  const Field claim_template =
      ephemeral.only("volumeClaimTemplate")["volumeClaimTemplate"].required().only("metadata spec");
  PersistentVolumeClaim claim;
  decode_metadata(claim_template["metadata"], claim);
  decode_claim_spec(claim_template["spec"], claim);
}

}  // namespace

std::vector<PodVolume> decode_pod_volumes(const Field& list) {
  static const std::string kSources =
      cat("persistentVolumeClaim ephemeral emptyDir configMap secret projected downwardAPI image ",
          "gitRepo ", kDiskSources);
  static const std::string kFields = cat("name ", kSources);
  std::vector<PodVolume> volumes;
  std::vector<Symbol> names;
  for (const Field& item : list.items()) {
    const Field name = item.only(kFields)["name"].required();
    check_dns_label(name.text(), name);
    if (std::ranges::count(names, name.symbol()) > 0) {
      name.refuse("Volume.RepeatedName");
    }
    PodVolume volume{name.symbol(), names.size(), PodVolume::Source::Inline};
    names.push_back(volume.name);

    const std::string_view source = single_source(item, kSources);
    if (source == "persistentVolumeClaim") {
      volume.source = PodVolume::Source::Claim;
      volume.claim_name = item[source].only("claimName readOnly")["claimName"].required().text();
    } else if (source == "ephemeral") {
      volume.source = PodVolume::Source::Ephemeral;
      check_claim_template(item[source]);
    } else {
      volume.disk = decode_disk(item, source);
    }
    if (volume.has_claim() || volume.disk.type != Disk::Type::Other) {
      volumes.push_back(std::move(volume));
    }
  }
  return volumes;
}

}  // namespace schedscope
