#include "manifest/pod_spec.h"

#include "manifest/devices.h"
#include "manifest/metadata.h"
#include "manifest/names.h"
#include "manifest/pod_groups.h"
#include "manifest/pod_volumes.h"
#include "manifest/resize_status.h"
#include "manifest/resource_lists.h"
#include "manifest/selectors.h"
#include "manifest/tolerations.h"

namespace schedscope {
namespace {

// Each is looked up in a list, for every node, so very many would make a cycle slow.
constexpr std::size_t kMostScalarResources = 50;

constexpr std::string_view kRestartAllContainers = "RestartAllContainers";

Symbol tagged_image(std::string_view image) {
  const std::size_t mark = image.find_last_of(":/");
  const bool tagged = mark != std::string_view::npos && image[mark] == ':';
  return tagged ? Symbol(image) : Symbol(cat(image, ":latest"));
}

// What the gates allow. `rule_table.cpp` has the form of the rules.
void check_restart_fields(const Field& container, bool is_sidecar) {
  const Field policy = container["restartPolicy"];
  const Field rules = container["restartPolicyRules"];
  const Behaviour& behaviour = container.behaviour();
  if (behaviour.container_restart_rules) {
    if (behaviour.restart_all_containers || rules.items().empty()) return;
    if (is_sidecar) rules.refuse("Container.SidecarWithRestartRules");
    for (const Field& rule : rules.items()) {
      if (rule["action"].text() != kRestartAllContainers) continue;
      rule["action"].refuse(Reason("Field.ValueNeedsGate")
                                .with("text", kRestartAllContainers)
                                .with("gate", kRestartAllFeature));
    }
  } else if (behaviour.server_drops_container_restart_policy) {
    if (!is_sidecar) policy.warn_dropped("ContainerRestartRules");
    rules.warn_dropped("ContainerRestartRules");
  } else if (policy && !is_sidecar) {
    policy.refuse("Container.RestartPolicyNotAllowed");
  }
}

Container decode_container(const Field& field, bool is_init) {
  field.only(
      "name image resources ports command args workingDir env envFrom resizePolicy restartPolicy "
      "restartPolicyRules volumeMounts volumeDevices livenessProbe readinessProbe startupProbe "
      "lifecycle terminationMessagePath terminationMessagePolicy imagePullPolicy securityContext "
      "stdin stdinOnce tty");
  check_dns_label(field["name"].required().text(), field["name"]);
  if (field["image"].text().empty()) field["image"].refuse("Container.NoImage");
  Container::Role role = is_init ? Container::Role::Init : Container::Role::Regular;
  if (is_init && field["restartPolicy"].text() == "Always") role = Container::Role::Sidecar;
  check_restart_fields(field, role == Container::Role::Sidecar);
  auto [requests, limits] = decode_requirements(field["resources"]);
  return {field["name"].symbol(), role, tagged_image(field["image"].text()), std::move(requests),
          std::move(limits)};
}

void add_host_ports(const Field& container, bool host_network, std::vector<HostPort>& ports) {
  static const std::array kProtocols{Symbol("TCP"), Symbol("UDP"), Symbol("SCTP")};
  for (const Field& item : container["ports"].items()) {
    item.only("containerPort hostPort hostIP protocol name");
    const std::int32_t inner = item["containerPort"].required().int32(0, 1, 65535);
    const Symbol ip = item["hostIP"].symbol();
    const HostPort port{ip.empty() ? kAnyAddress : ip,
                        kProtocols.at(item["protocol"].choice({"TCP", "UDP", "SCTP"})),
                        item["hostPort"].int32(0, 0, 65535)};
    if (port.port == 0) continue;
    if (host_network && port.port != inner) {
      item["hostPort"].refuse("Container.HostNetworkPortsDiffer");
    }
    ports.push_back(port);
  }
}

void refuse_repeated_ports(const Field& container, std::vector<std::string>& spellings) {
  for (const Field& item : container["ports"].items()) {
    if (item["hostPort"].integer() == 0) continue;
    // As written: the API server does not know that "" and 0.0.0.0 are the same address.
    std::string spelling = cat(item["hostIP"].text(), ' ', item["hostPort"].integer(), ' ',
                               item["protocol"].choice({"TCP", "UDP", "SCTP"}));
    if (std::ranges::count(spellings, spelling) > 0)
      item["hostPort"].refuse("Container.RepeatedHostPort");
    spellings.push_back(std::move(spelling));
  }
}

std::vector<HostPort> decode_host_ports(const Field& spec) {
  const bool host_network = spec["hostNetwork"].flag();
  std::vector<HostPort> ports;
  std::vector<std::string> spellings;
  for (const Field& container : spec["containers"].items()) {
    add_host_ports(container, host_network, ports);
    refuse_repeated_ports(container, spellings);
  }
  for (const Field& container : spec["initContainers"].items()) {
    std::vector<HostPort> uncounted;
    const bool counts =
        spec.behaviour().sidecar_host_ports && container["restartPolicy"].text() == "Always";
    add_host_ports(container, host_network, counts ? ports : uncounted);
    std::vector<std::string> own;
    refuse_repeated_ports(container, own);
  }
  return ports;
}

void decode_pod_level_resources(const Field& resources, PodSpec& spec) {
  if (!resources || !resources.behaviour().pod_level_resources) return;
  auto [requests, limits] = decode_requirements(resources);
  for (const std::string_view side : {"requests", "limits"}) {
    for (const auto& [name, field] : resources[side].entries()) {
      if (name == "cpu" || name == "memory") continue;
      if (!name.starts_with("hugepages-")) field.fail("Pod.NotAPodLevelResource");
      if (resources.behaviour().pod_level_refuses_huge_pages) field.fail("Pod.NoPodLevelHugePages");
    }
  }
  const ResourceList needed = peak_container_requests(spec.containers);
  const bool must_cover = resources.behaviour().pod_level_covers_containers;
  for (const auto& [name, amount] : needed) {
    if (!must_cover || requests.find(name) || amount == Quantity()) continue;
    resources.refuse(Reason("Pod.RequestLeftOut")
                         .with("needed", format_quantity(name, amount))
                         .with("resource", name));
  }
  for (const auto& [name, amount] : requests) {
    if (amount >= needed.find(name).value_or(Quantity())) continue;
    resources["requests"][name.view()].refuse(
        Reason("Pod.RequestBelowContainers")
            .with("needed", format_quantity(name, *needed.find(name))));
  }
  for (const auto& [name, amount] : limits) {
    for (const Container& container : spec.containers) {
      if (container.role != Container::Role::Regular || container.limits.find(name) <= amount)
        continue;
      resources["limits"][name.view()].refuse(
          Reason("Pod.LimitBelowContainer").with("container", container.name));
    }
  }
  for (const auto& [name, needed] : peak_container_limits(spec.containers)) {
    if (!is_huge_pages(name) || limits.find(name).value_or(needed) >= needed) continue;
    resources["limits"][name.view()].refuse(
        Reason("Pod.HugePagesBelowContainers").with("needed", format_quantity(name, needed)));
  }
  spec.pod_level_requests = std::move(requests);
  spec.pod_level_limits = std::move(limits);
}

std::vector<Symbol> decode_gates(const Field& list) {
  std::vector<Symbol> gates;
  for (const Field& item : list.items()) {
    const Symbol gate = decode_key(item.only("name")["name"]);
    if (std::ranges::count(gates, gate) > 0) item.refuse("Pod.RepeatedGate");
    gates.push_back(gate);
  }
  return gates;
}

std::vector<ReasonCode> find_kubelet_caveats(const Field& spec) {
  bool has_probes = false;
  for (const char* list : {"containers", "initContainers"}) {
    for (const Field& container : spec[list].items()) {
      has_probes |=
          container["readinessProbe"] || container["startupProbe"] || container["livenessProbe"];
    }
  }
  std::vector<ReasonCode> caveats;
  if (has_probes) caveats.push_back(ReasonCode("NotModelled.Probes"));
  if (!spec["securityContext"]["sysctls"].items().empty())
    caveats.push_back(ReasonCode("NotModelled.Sysctls"));
  if (spec["os"] && !spec["nodeSelector"]["kubernetes.io/os"])
    caveats.push_back(ReasonCode("NotModelled.Os"));
  return caveats;
}

Symbol identify_node_rules(const PodSpec& spec) {
  if (!spec.restricts_nodes()) return {};
  std::string id;
  for (const auto& [key, value] : spec.node_selector) id += cat(key, '=', value, ',');
  if (!spec.node_affinity.required) return Symbol(id);
  for (const NodeSelectorTerm& term : spec.node_affinity.required->terms) {
    id += '|';
    for (const Requirement& requirement : term.labels) id += cat(requirement.text(), ',');
    for (const Requirement& requirement : term.names) id += cat('@', requirement.text(), ',');
  }
  return Symbol(id + '|');
}

std::vector<Symbol> decode_images(const Field& spec, std::span<const Container> containers) {
  std::vector<Symbol> images;
  images.reserve(containers.size());
  for (const Container& container : containers) images.push_back(container.image);
  for (const Field& volume : spec["volumes"].items()) {
    if (!spec.behaviour().image_volumes) {
      volume["image"].warn_dropped("ImageVolume");
    } else if (volume["image"] && spec.behaviour().image_locality_counts_volumes) {
      images.push_back(tagged_image(volume["image"]["reference"].text()));
    }
  }
  return images;
}

void decode_restart_rules(const Field& spec, PodSpec& out) {
  if (!spec.behaviour().container_restart_rules) return;
  bool restarts_all = false;
  std::size_t position = 0;
  for (const Field& container : all_containers(spec)) {
    const bool is_sidecar = out.containers.at(position++).role == Container::Role::Sidecar;
    out.containers_have_restart_rules |= container["restartPolicy"] && !is_sidecar;
    for (const Field& rule : container["restartPolicyRules"].items())
      restarts_all |= rule["action"].text() == kRestartAllContainers;
  }
  if (restarts_all && spec.behaviour().node_declared_features)
    out.required_features.push_back(kRestartAllFeature);
}

bool needs_user_namespace_on_host_network(const Field& spec) {
  return spec.behaviour().host_network_users_are_declared && spec["hostNetwork"].flag() &&
         spec["hostUsers"] && !spec["hostUsers"].flag();
}

}  // namespace

PodSpec decode_pod_spec(const Field& spec, Symbol ns) {
  // The most common come first, where they are found soonest.
  spec.only(
      "containers priority schedulerName preemptionPolicy terminationGracePeriodSeconds affinity "
      "tolerations nodeName nodeSelector topologySpreadConstraints initContainers volumes "
      "priorityClassName schedulingGates resources resourceClaims overhead runtimeClassName "
      "hostNetwork restartPolicy activeDeadlineSeconds ephemeralContainers dnsPolicy dnsConfig "
      "serviceAccountName serviceAccount automountServiceAccountToken hostPID hostIPC hostUsers "
      "shareProcessNamespace securityContext imagePullSecrets hostname hostnameOverride subdomain "
      "hostAliases readinessGates enableServiceLinks setHostnameAsFQDN os schedulingGroup "
      "workloadRef");
  PodSpec out;
  out.containers = decode_containers(spec);
  decode_pod_level_resources(spec["resources"], out);
  out.overhead = decode_overhead(spec["overhead"]);
  out.request = compute_request(out, out.containers);
  const bool is_placed_for_good = spec.document().from_cluster && spec["nodeName"];
  if (out.request.total.scalars.size() > kMostScalarResources && !is_placed_for_good) {
    spec["containers"].fail(
        Reason("Pod.TooManyExtendedResources").with("limit", kMostScalarResources));
  }
  if (out.request.total.is_saturated()) {
    spec["containers"].warn("Pod.RequestsOverflow");
  }
  out.host_ports = decode_host_ports(spec);

  const Symbol scheduler = spec["schedulerName"].symbol();
  out.scheduler_name = scheduler.empty() ? kDefaultScheduler : scheduler;
  out.initial_node = spec["nodeName"].symbol();
  if (!out.initial_node.empty()) check_dns_subdomain(out.initial_node.view(), spec["nodeName"]);
  out.priority = spec["priority"].int32();
  out.may_preempt = spec["preemptionPolicy"].choice({"PreemptLowerPriority", "Never"}) == 0;
  out.restart_policy =
      static_cast<RestartPolicy>(spec["restartPolicy"].choice({"Always", "OnFailure", "Never"}));
  if (const Field deadline = spec["activeDeadlineSeconds"])
    out.active_deadline = deadline.int32(0, 1) * kSecond;
  if (const Field grace = spec["terminationGracePeriodSeconds"]) {
    out.grace_period_seconds =
        grace.integer() < 0 ? 1 : std::min<std::int64_t>(grace.integer(), INT32_MAX);
  }
  out.gates = decode_gates(spec["schedulingGates"]);
  for (const Field& gate : spec["readinessGates"].items())
    out.readiness_gates.push_back(gate["conditionType"].symbol());
  out.pod_group = decode_scheduling_group(spec, ns);
  out.kubelet_caveats = find_kubelet_caveats(spec);
  decode_restart_rules(spec, out);
  if (needs_user_namespace_on_host_network(spec))
    out.required_features.push_back(kHostNetworkUsersFeature);

  const Field affinity = spec["affinity"].only("nodeAffinity podAffinity podAntiAffinity");
  out.node_selector = decode_labels(spec["nodeSelector"]);
  out.node_affinity = decode_node_affinity(affinity["nodeAffinity"]);
  out.node_rules_id = identify_node_rules(out);
  out.tolerations = decode_tolerations(spec["tolerations"]);
  out.affinity_terms = decode_affinity_terms(affinity, ns);
  out.affinity_id = identify_terms(out.affinity_terms);
  out.spread = decode_spread_constraints(spec["topologySpreadConstraints"]);

  out.volumes = decode_pod_volumes(spec["volumes"]);
  out.images = decode_images(spec, out.containers);
  out.resource_claims = decode_pod_claims(spec);
  return out;
}

std::vector<Field> all_containers(const Field& spec) {
  std::vector<Field> containers = spec["initContainers"].items();
  std::ranges::copy(spec["containers"].items(), std::back_inserter(containers));
  return containers;
}

std::vector<Container> decode_containers(const Field& spec) {
  std::vector<Container> containers;
  for (const bool is_init : {true, false}) {
    for (const Field& item : spec[is_init ? "initContainers" : "containers"].items()) {
      Container container = decode_container(item, is_init);
      if (std::ranges::count(containers, container.name, &Container::name) > 0) {
        item["name"].refuse("Container.RepeatedName");
      }
      containers.push_back(std::move(container));
    }
  }
  if (containers.empty() || containers.back().role != Container::Role::Regular) {
    spec["containers"].refuse("Pod.NoContainers");
  }
  return containers;
}

void decode_pod_status(const Field& status, Pod& pod) {
  if (!status) return;
  static const std::string kFields =
      "phase conditions nominatedNodeName startTime containerStatuses initContainerStatuses "
      "message reason hostIP hostIPs podIP podIPs qosClass ephemeralContainerStatuses resize "
      "observedGeneration resourceClaimStatuses extendedResourceClaimStatus";
  static const std::string kWithGated = kFields + " resources allocatedResources";
  status.only(status.behaviour().server_knows_gated_fields ? kWithGated : kFields);
  pod.phase = static_cast<PodPhase>(
      status["phase"].choice({"Pending", "Running", "Succeeded", "Failed", "Unknown"}));
  pod.nominated_node = status["nominatedNodeName"].symbol();
  pod.status_reason = status["reason"].symbol();
  pod.status_message = status["message"].text();
  pod.start_time = status["startTime"].timestamp();
  pod.conditions = decode_conditions(status["conditions"]);
  for (const Field& item : status["resourceClaimStatuses"].items()) {
    pod.generated_claims.emplace_back(item["name"].symbol(), item["resourceClaimName"].text());
  }
  pod.extended_claim = status["extendedResourceClaimStatus"]["resourceClaimName"].symbol();
  pod.request_with_status = decode_request_in_force(status, pod);
}

}  // namespace schedscope
