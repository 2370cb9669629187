#include "manifest/disks.h"

#include <algorithm>

namespace schedscope {
namespace {

struct DiskForm {
  std::string_view source;
  Disk::Type type;
  std::string_view id_field;
  std::string_view other_fields;
};

constexpr DiskForm kDiskForms[] = {
    {"csi", Disk::Type::Csi, "driver",
     "volumeHandle volumeAttributes controllerPublishSecretRef controllerExpandSecretRef "
     "nodeStageSecretRef nodePublishSecretRef nodeExpandSecretRef"},
    {"gcePersistentDisk", Disk::Type::GcePd, "pdName", "partition"},
    {"awsElasticBlockStore", Disk::Type::AwsEbs, "volumeID", "partition"},
    {"azureDisk", Disk::Type::AzureDisk, "diskURI", "diskName cachingMode kind"},
    {"azureFile", Disk::Type::AzureFile, "shareName", "secretName secretNamespace"},
    {"cinder", Disk::Type::Cinder, "volumeID", "secretRef"},
    {"vsphereVolume", Disk::Type::Vsphere, "volumePath", "storagePolicyName storagePolicyID"},
    {"portworxVolume", Disk::Type::Portworx, "volumeID", ""},
    {"iscsi", Disk::Type::Iscsi, "iqn",
     "targetPortal lun portals iscsiInterface initiatorName chapAuthDiscovery chapAuthSession "
     "secretRef"},
    {"rbd", Disk::Type::Rbd, "image", "monitors pool user keyring secretRef"},
};

}  // namespace

std::string_view single_source(const Field& volume, std::string_view sources) {
  std::string_view found;
  for (const std::string_view source : split(sources, " ")) {
    if (!volume[source]) continue;
    if (!found.empty()) {
      volume[source].refuse(Reason("Volume.SecondSource").with("source", found));
    }
    found = source;
  }
  return found;
}

Disk decode_disk(const Field& volume, std::string_view source) {
  const auto* const form = std::ranges::find(kDiskForms, source, &DiskForm::source);
  if (form == std::end(kDiskForms)) return {};
  const Field field = volume[source];
  field.only(cat(form->id_field, " readOnly fsType", form->other_fields.empty() ? "" : " ",
                 form->other_fields));
  Disk disk{.type = form->type,
            .id = field[form->id_field].required().symbol(),
            .read_only = field["readOnly"].flag()};
  if (disk.type == Disk::Type::Csi) {
    disk.driver = std::exchange(disk.id, field["volumeHandle"].symbol());
  } else if (disk.type == Disk::Type::Rbd) {
    const std::string_view pool = field["pool"].text();
    disk.id = Symbol(cat(pool.empty() ? "rbd" : pool, '/', disk.id));
    disk.monitors = field["monitors"].required().symbols();
  }
  return disk;
}

}  // namespace schedscope
