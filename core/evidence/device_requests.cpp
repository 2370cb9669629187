// The devices that the pod asks for.

#include "evidence/ideas.h"
#include "plugins/devices/pod_claims.h"

namespace schedscope {
namespace {

void write_demand(JsonWriter& out, const DeviceDemand& demand) {
  out.field("deviceClass", demand.class_name);
  out.field_if("count", demand.count);
  out.key("selectors").array(demand.selectors, [&](const DeviceSelector& each) {
    out.value(each.expression);
  });
  if (!demand.tolerations.empty()) {
    out.key("tolerates").array(demand.tolerations, [&](const Toleration& each) {
      out.value(each.text());
    });
  }
  if (demand.capacity.empty()) return;
  out.key("capacity").object([&] {
    for (const auto& [name, amount] : demand.capacity)
      out.field(name, format_device_amount(amount));
  });
}

}  // namespace

bool shows_devices(const Examination& exam) {
  return asks_for_devices(exam.pod(), exam.handle().state) && exam.filters("DynamicResources");
}

void write_device_requests(JsonWriter& out, const Examination& exam) {
  out.key("deviceRequests");
  if (!shows_devices(exam)) {
    out.raw("[]");
    return;
  }
  require_full_engine();
  const auto write_claim = [&](const ResourceClaim& claim) {
    for (const DeviceRequest& request : claim.requests) {
      for (const DeviceDemand& demand : request.alternatives) {
        out.object([&] {
          out.field("claim", claim.name());
          write_demand(out, demand);
          out.field_if("fallback", &demand != &request.alternatives.front());
        });
      }
    }
  };
  out.array(PodClaims(exam.handle().objects, exam.pod()).claims,
            [&](const ResourceClaimRef& claim) { write_claim(*claim); });

  const ProvidedResources& provided = exam.handle().state.provided_resources;
  const Resources& request = exam.pod().spec->request.total;
  if (provided.among(request).empty()) return;
  out.key("providedResources").objects(provided.among(request), [&](Symbol resource) {
    out.field("resource", resource);
    out.field("count", request.get(resource));
    out.field("deviceClass", provided.class_of(resource)->key);
  });
}

}  // namespace schedscope
