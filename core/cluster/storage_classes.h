#pragma once

#include "api/storage.h"
#include "cluster/object_store.h"

namespace schedscope {

// Null if the claim names none, or one that does not exist.
inline const StorageClass* class_of(const PersistentVolumeClaim& claim,
                                    const ObjectStore& objects) {
  return objects.find<StorageClass>(claim.storage_class.view()).get();
}

// Whether the claim is left unbound until the scheduler has chosen a node for its first pod.
inline bool waits_for_consumer(const PersistentVolumeClaim& claim, const ObjectStore& objects) {
  const StorageClass* storage_class = class_of(claim, objects);
  return storage_class && storage_class->waits_for_consumer;
}

// Of several, the newest, and then the first by name.
inline const StorageClass* default_storage_class(const ObjectStore& objects) {
  const StorageClass* chosen = nullptr;
  objects.each<StorageClass>([&](const StorageClass& each) {
    if (each.is_default && (!chosen || each.created > chosen->created)) chosen = &each;
  });
  return chosen;
}

}  // namespace schedscope
