#pragma once

#include "api/storage.h"
#include "manifest/field.h"

namespace schedscope {

void decode(const Field& root, PersistentVolume& volume);
void decode(const Field& root, PersistentVolumeClaim& claim);
void decode(const Field& root, StorageClass& storage_class);
void decode(const Field& root, CsiNode& node);
void decode(const Field& root, CsiDriver& driver);
void decode(const Field& root, CsiStorageCapacity& capacity);
void decode(const Field& root, VolumeAttachment& attachment);

// Also for the templates of claims.
void decode_claim_spec(const Field& spec, PersistentVolumeClaim& claim);

}  // namespace schedscope
