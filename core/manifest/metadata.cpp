#include "manifest/metadata.h"

#include "api/pod.h"
#include "manifest/names.h"

namespace schedscope {

void decode_metadata(const Field& metadata, Object& object) {
  metadata.only(
      "name namespace labels annotations generateName uid resourceVersion generation selfLink "
      "creationTimestamp deletionTimestamp deletionGracePeriodSeconds ownerReferences finalizers "
      "managedFields");
  object.given_uid = metadata["uid"].text();
  object.created = metadata["creationTimestamp"].timestamp().value_or(0);
  object.deletion_deadline = metadata["deletionTimestamp"].timestamp();
  object.deletion_grace_seconds = metadata["deletionGracePeriodSeconds"].int32();
  object.has_finalizers = !metadata["finalizers"].symbols().empty();
  object.grace_is_over = object.deletion_deadline && object.has_finalizers &&
                         metadata["deletionGracePeriodSeconds"] &&
                         object.deletion_grace_seconds == 0;
  object.labels = decode_labels(metadata["labels"]);
  for (const auto& [key, value] : metadata["annotations"].entries()) {
    check_qualified_name(lower_case(key), value);
    const std::string_view text = value.text();
    if (object.kind != Pod::kKind) object.annotations.emplace_back(key, text);
  }
  for (const Field& owner : metadata["ownerReferences"].items()) {
    owner.only("apiVersion kind name uid controller blockOwnerDeletion");
    OwnerReference reference{
        owner["apiVersion"].required().symbol(), owner["kind"].required().symbol(),
        std::string(owner["name"].required().text()), std::string(owner["uid"].required().text())};
    if (!owner["controller"].flag()) continue;
    if (object.controller) owner.refuse("Metadata.SecondController");
    object.controller = std::make_shared<const OwnerReference>(std::move(reference));
  }
}

Labels decode_labels(const Field& map) {
  Labels labels;
  for (const auto& [key, value] : map.entries()) {
    check_qualified_name(key, value);
    check_label_value(value.text(), value);
    labels.set(Symbol(key), value.symbol());
  }
  return labels;
}

std::vector<Condition> decode_conditions(const Field& list) {
  std::vector<Condition> conditions;
  for (const Field& item : list.items()) {
    conditions.push_back({item["type"].symbol(), item["status"].symbol(), item["reason"].symbol(),
                          std::string(item["message"].text())});
  }
  return conditions;
}

}  // namespace schedscope
