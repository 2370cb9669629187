#include "api/claim_patches.h"

#include "base/json_writer.h"

namespace schedscope {
namespace {

void write_requirements(JsonWriter& out, std::string_view key,
                        const std::vector<Requirement>& list) {
  constexpr const char* kOperators[] = {"In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"};
  if (list.empty()) return;
  out.key(key).objects(list, [&](const Requirement& requirement) {
    out.field("key", requirement.key);
    out.field("operator", kOperators[static_cast<std::size_t>(requirement.op)]);
    out.list_if("values", requirement.values);
  });
}

void write_tolerations(JsonWriter& out, const std::vector<Toleration>& tolerations) {
  if (tolerations.empty()) return;
  out.key("tolerations").objects(tolerations, [&](const Toleration& toleration) {
    out.field_if("key", toleration.key);
    out.field("operator", toleration.value ? "Equal" : "Exists");
    out.field_if("value", toleration.value);
    if (toleration.effect) out.field("effect", name_of(*toleration.effect));
    out.field_if("tolerationSeconds", toleration.seconds);
  });
}

void write_result(JsonWriter& out, const Allocation::Result& result) {
  out.field("request", result.request);
  out.field("driver", result.device[0]);
  out.field("pool", result.device[1]);
  out.field("device", result.device[2]);
  out.field_if("adminAccess", result.admin_access);
  write_tolerations(out, result.tolerations);
  out.list_if("bindingConditions", result.binding.ready);
  out.list_if("bindingFailureConditions", result.binding.failed);
  out.field_if("shareID", result.share_id);
  if (result.consumed.empty()) return;
  out.key("consumedCapacity").object([&] {
    for (const auto& [name, amount] : result.consumed)
      out.field(name, format_device_amount(amount));
  });
}

void write_allocation(JsonWriter& out, const Allocation& allocation) {
  out.key("devices").object([&] {
    out.key("results").objects(
        allocation.results, [&](const Allocation::Result& result) { write_result(out, result); });
  });
  if (allocation.timestamp)
    out.field("allocationTimestamp", format_timestamp(*allocation.timestamp));
  if (!allocation.nodes) return;
  out.key("nodeSelector").object([&] {
    out.key("nodeSelectorTerms")
        .objects(allocation.nodes->terms, [&](const NodeSelectorTerm& term) {
          write_requirements(out, "matchExpressions", term.labels);
          write_requirements(out, "matchFields", term.names);
        });
  });
}

void write_consumers(JsonWriter& out, const std::vector<ClaimConsumer>& consumers) {
  out.key("reservedFor").objects(consumers, [&](const ClaimConsumer& consumer) {
    out.field_if("apiGroup", consumer.api_group);
    out.field("resource", consumer.resource);
    out.field("name", consumer.name);
    out.field("uid", consumer.uid);
  });
}

void write_finalizers(JsonWriter& out, const ResourceClaim& claim, bool is_protected) {
  std::vector<Symbol> finalizers = claim.finalizers;
  std::erase(finalizers, Symbol(kClaimFinalizer));
  if (is_protected) finalizers.emplace_back(kClaimFinalizer);
  out.key("metadata").object([&] { out.key("finalizers").array(finalizers); });
}

}  // namespace

std::string allocation_json(const Allocation& allocation) {
  JsonWriter out;
  out.object([&] { write_allocation(out, allocation); });
  return out.take();
}

std::string allocation_patch(const ResourceClaim& claim, const Allocation& allocation,
                             const Pod& first_user) {
  JsonWriter out;
  out.object([&] {
    write_finalizers(out, claim, true);
    out.key("status").object([&] {
      out.key("allocation").raw(allocation_json(allocation));
      write_consumers(out, {ClaimConsumer::of(first_user)});
    });
  });
  return out.take();
}

std::string reservation_patch(const std::vector<ClaimConsumer>& consumers) {
  JsonWriter out;
  out.object([&] { out.key("status").object([&] { write_consumers(out, consumers); }); });
  return out.take();
}

std::string deallocation_patch() {
  return R"({"status":{"allocation":null,"reservedFor":null,"devices":null}})";
}

std::string finalizer_removal_patch(const ResourceClaim& claim) {
  JsonWriter out;
  out.object([&] { write_finalizers(out, claim, false); });
  return out.take();
}

}  // namespace schedscope
