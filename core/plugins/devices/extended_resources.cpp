#include "plugins/devices/extended_resources.h"

#include "base/json_writer.h"
#include "base/sort.h"

namespace schedscope {
namespace {

constexpr std::string_view kExtendedClaimAnnotation =
    "resource.kubernetes.io/extended-resource-claim";

std::string extended_claim_prefix(const Pod& pod) {
  return cat(pod.name(), "-extended-resources-");
}

// Adds the requests for one resource. Each container that keeps running gets its own devices. An
// init container borrows those of the containers after it, and one more request covers the most
// that any then lacks.
void add_requests(ExtendedClaim& claim, std::span<const Container> containers, Symbol resource,
                  Symbol class_name) {
  const auto wanted_by = [&](std::size_t i) {
    return containers[i].requests.find(resource).value_or(Quantity()).units();
  };
  const auto request_of = [&](std::size_t i) {
    const ResourceList& requests = containers[i].requests;
    const auto place = std::ranges::find(requests, resource, &ResourceList::Entry::first);
    return Symbol(cat("container-", i, "-request-", place - requests.begin()));
  };
  const auto add_request = [&](std::size_t i, std::int64_t count) {
    const Symbol name = request_of(i);
    claim.requests.push_back({name, {{name, name, class_name, {}, count}}});
  };
  const auto map = [&](std::size_t container, std::size_t request) {
    claim.mappings.push_back({containers[container].name, resource, request_of(request)});
  };
  const auto keeps_devices = [&](std::size_t i) {
    return containers[i].role != Container::Role::Init && wanted_by(i) > 0;
  };

  std::vector<std::size_t> left_short;
  std::size_t neediest = 0;
  std::int64_t most_lacking = 0;
  for (std::size_t i = 0; i < containers.size(); ++i) {
    if (keeps_devices(i)) {
      add_request(i, wanted_by(i));
      map(i, i);
      continue;
    }
    std::int64_t lacking = wanted_by(i);
    for (std::size_t lender = i + 1; lender < containers.size() && lacking > 0; ++lender) {
      if (!keeps_devices(lender)) continue;
      map(i, lender);
      lacking -= wanted_by(lender);
    }
    if (lacking > 0) left_short.push_back(i);
    if (lacking <= most_lacking) continue;
    most_lacking = lacking;
    neediest = i;
  }
  if (most_lacking > 0) add_request(neediest, most_lacking);
  for (const std::size_t i : left_short) map(i, neediest);
}

}  // namespace

std::shared_ptr<const ExtendedClaim> draft_extended_claim(const Pod& pod, const NodeInfo& node,
                                                          const ProvidedResources& provided) {
  auto claim = std::make_shared<ExtendedClaim>();
  claim->uid = pod.uid;
  for (const Symbol resource : provided.among(pod.spec->request.total)) {
    if (node.allocatable.get(resource) > 0) continue;
    add_requests(*claim, pod.spec->containers, resource, Symbol(provided.class_of(resource)->key));
  }
  sort_stably(claim->requests, {}, &DeviceRequest::name);
  return claim;
}

ResourceClaimRef find_extended_claim(const ObjectStore& objects, const Pod& pod) {
  constexpr std::size_t kLongestGeneratedPrefix = 58;
  const std::string prefix =
      object_key(pod.ns, extended_claim_prefix(pod).substr(0, kLongestGeneratedPrefix));
  const ObjectStore::Table& claims = objects.all(ResourceClaim::kKind);
  if (claims.empty()) return nullptr;
  for (auto at = claims.lower_bound(prefix); at != claims.end() && at->first.starts_with(prefix);
       ++at) {
    ResourceClaimRef claim = as<ResourceClaim>(at->second);
    if (claim->was_made_for(pod) && claim->annotation(kExtendedClaimAnnotation) == "true")
      return claim;
  }
  return nullptr;
}

std::string extended_claim_manifest(const ExtendedClaim& draft, const Pod& pod) {
  JsonWriter out;
  const auto write_owner = [&](const Pod* owner) {
    out.field("apiVersion", "v1");
    out.field("kind", owner->kind);
    out.field("name", owner->name());
    out.field("uid", owner->uid_text());
    out.field("controller", true);
  };
  const auto write_request = [&](const DeviceRequest& request) {
    out.field("name", request.name);
    out.key("exactly").object([&] {
      out.field("deviceClassName", request.alternatives[0].class_name);
      out.field_if("count", request.alternatives[0].count);
    });
  };
  out.object([&] {
    out.field("apiVersion", "resource.k8s.io/v1");
    out.field("kind", ResourceClaim::kKind);
    out.key("metadata").object([&] {
      out.field("generateName", extended_claim_prefix(pod));
      out.field("namespace", pod.ns);
      out.key("annotations").object([&] { out.field(kExtendedClaimAnnotation, "true"); });
      out.key("ownerReferences").objects(std::array{&pod}, write_owner);
    });
    out.key("spec").object([&] {
      out.key("devices").object(
          [&] { out.key("requests").objects(draft.requests, write_request); });
    });
  });
  return out.take();
}

std::string extended_claim_status_patch(const ExtendedClaim& draft, std::string_view name) {
  JsonWriter out;
  out.object([&] {
    out.field("resourceClaimName", name);
    out.key("requestMappings").objects(draft.mappings, [&](const ExtendedClaim::Mapping& each) {
      out.field("containerName", each.container);
      out.field("resourceName", each.resource);
      out.field("requestName", each.request);
    });
  });
  return cat(R"({"status":{"extendedResourceClaimStatus":)", out.take(), "}}");
}

}  // namespace schedscope
