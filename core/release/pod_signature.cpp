// Which pods batching takes to be equal: those that agree in all that the profile's filters and
// scorers read.

#include "release/pod_signature.h"

#include "base/sort.h"
#include "framework/by_plugin.h"

namespace schedscope {
namespace {

// A part of a signature. Absent if the plugin's verdict on this pod depends on where other pods
// went, so that no ranking holds for the next.
using Fragment = std::optional<std::string>;
using Signer = Fragment (*)(const Handle&, const Pod&);

std::string in_any_order(std::vector<std::string> parts) {
  sort_stably(parts);
  return cat('[', join(parts, ","), ']');
}

std::string as_set(std::vector<std::string> parts) {
  sort_stably(parts);
  parts.erase(std::unique(parts.begin(), parts.end()), parts.end());
  return join(parts, ",");
}

// The items of a list in the pod's spec, as JSON.
std::vector<std::string_view> items_in_spec(const Pod& pod, std::string_view key) {
  const std::string_view list = json_member(pod.spec->source, key);
  return list.starts_with('[') ? json_elements(list) : std::vector<std::string_view>();
}

std::string text_of(const Labels& labels) {
  std::string text;
  for (const auto& [key, value] : labels) text += cat(key, '=', value, ',');
  return text;
}

std::string text_of(const NodeSelectorTerm& term) {
  std::string text;
  for (const auto* requirements : {&term.labels, &term.names}) {
    std::vector<std::string> parts;
    for (Requirement requirement : *requirements) {
      sort_stably(requirement.values);
      parts.push_back(requirement.text());
    }
    text += in_any_order(std::move(parts));
  }
  return text;
}

Fragment sign_nothing(const Handle&, const Pod&) { return ""; }

Fragment sign_requests(const Handle& handle, const Pod& pod) {
  if (handle.behaviour().extended_resources_stop_batching) return std::nullopt;
  const Resources& request = pod.spec->request.total;
  if (!handle.state.provided_resources.among(request).empty()) return std::nullopt;
  std::vector<std::string> scalars;
  scalars.reserve(request.scalars.size());
  for (const auto& [name, amount] : request.scalars) scalars.push_back(cat(name, '=', amount));
  return cat(request.milli_cpu, ' ', request.memory, ' ', request.ephemeral_storage,
             in_any_order(std::move(scalars)));
}

Fragment sign_tolerations(const Handle&, const Pod& pod) {
  const auto tolerations = items_in_spec(pod, "tolerations");
  return in_any_order({tolerations.begin(), tolerations.end()});
}

Fragment sign_node_rules(const Handle&, const Pod& pod) {
  const auto& [required, preferred] = pod.spec->node_affinity;
  std::vector<std::string> terms;
  if (required) {
    for (const NodeSelectorTerm& term : required->terms) terms.push_back(text_of(term));
  }
  for (const auto& [weight, term] : preferred) terms.push_back(cat(weight, text_of(term)));
  return cat(text_of(pod.spec->node_selector), in_any_order(std::move(terms)));
}

// Only the numbers count, and not the protocols or addresses.
Fragment sign_host_ports(const Handle&, const Pod& pod) {
  std::vector<std::string> ports;
  for (const HostPort& port : pod.spec->host_ports) ports.push_back(cat(port.port));
  return as_set(std::move(ports));
}

Fragment sign_images(const Handle&, const Pod& pod) {
  std::vector<std::string> images;
  for (const Container& container : pod.spec->containers) images.push_back(container.image.str());
  return as_set(std::move(images));
}

Fragment sign_features(const Handle&, const Pod& pod) {
  return join(pod.spec->required_features, ",");
}

Fragment sign_volumes(const Handle&, const Pod& pod) {
  std::vector<std::string> sources;
  for (const std::string_view volume : items_in_spec(pod, "volumes")) {
    for (const auto& [key, value] : json_members(volume)) {
      if (key != "name" && key != "configMap" && key != "secret")
        sources.push_back(cat(key, value));
    }
  }
  return in_any_order(std::move(sources));
}

Fragment sign_if_no_claims(const Handle&, const Pod& pod) {
  return pod.spec->resource_claims.empty() ? Fragment("") : std::nullopt;
}

Fragment sign_if_no_spreading(const Handle&, const Pod& pod) {
  return pod.spec->spread.empty() ? Fragment("") : std::nullopt;
}

// Even an empty `podAffinity: {}` counts.
Fragment sign_if_no_pod_affinity(const Handle&, const Pod& pod) {
  const std::string_view affinity = json_member(pod.spec->source, "affinity");
  for (const char* key : {"podAffinity", "podAntiAffinity"}) {
    if (json_member(affinity, key).starts_with('{')) return std::nullopt;
  }
  return "";
}

// Other pods' terms look at this one's labels.
Fragment sign_labels(const Handle& handle, const Pod& pod) {
  return sign_if_no_pod_affinity(handle, pod) ? Fragment(text_of(pod.labels)) : std::nullopt;
}

// Null for a plugin that cannot sign, as a scenario's own cannot.
Signer signer_of(Symbol plugin) {
  constexpr ByPlugin<Signer> kSigners[] = {
      {"DynamicResources", sign_if_no_claims}, {"ImageLocality", sign_images},
      {"InterPodAffinity", sign_labels},       {"NodeAffinity", sign_node_rules},
      {"NodeDeclaredFeatures", sign_features}, {"NodeName", sign_nothing},
      {"NodePorts", sign_host_ports},          {"NodeResourcesBalancedAllocation", sign_requests},
      {"NodeResourcesFit", sign_requests},     {"NodeUnschedulable", sign_tolerations},
      {"NodeVolumeLimits", sign_volumes},      {"PodTopologySpread", sign_if_no_spreading},
      {"TaintToleration", sign_tolerations},   {"VolumeBinding", sign_volumes},
      {"VolumeRestrictions", sign_volumes},    {"VolumeZone", sign_volumes},
  };
  return function_for<Signer>(plugin, kSigners);
}

std::vector<Symbol> filters_and_scorers(const Profile& profile) {
  PluginSet plugins;
  for (const Point point : {Point::PreFilter, Point::Filter, Point::PreScore, Point::Score}) {
    for (const PluginIndex plugin : profile.at(point)) plugins.add(plugin);
  }
  return profile.names(plugins);
}

}  // namespace

void add_pod_signer(Profile& profile, const std::map<Symbol, Field>& arguments,
                    const Behaviour& behaviour) {
  static const Symbol kSpread{"PodTopologySpread"};
  if (!behaviour.opportunistic_batching) return;
  const std::vector<Symbol> plugins = filters_and_scorers(profile);
  // Default constraints could apply to any pod. So the default profile never batches.
  if (std::ranges::count(plugins, kSpread) > 0) {
    const auto args = arguments.find(kSpread);
    if (args == arguments.end() || args->second["defaultingType"].text() != "List" ||
        !args->second["defaultConstraints"].items().empty()) {
      return;
    }
  }
  require_full_engine();

  std::vector<Signer> signers;
  for (const Symbol plugin : plugins) {
    if (profile.plugin(*profile.find(plugin)).allows_batching()) continue;
    const auto args = arguments.find(plugin);
    const bool ignores_labels = plugin == "InterPodAffinity" && args != arguments.end() &&
                                args->second["ignorePreferredTermsOfExistingPods"].flag();
    const Signer signer = ignores_labels ? sign_if_no_pod_affinity : signer_of(plugin);
    if (!signer) return;
    if (std::ranges::count(signers, signer) == 0) signers.push_back(signer);
  }
  profile.sign_pod = [signers](const Handle& handle, const Pod& pod) -> std::string {
    std::string signature = pod.spec->scheduler_name.str();
    for (const Signer signer : signers) {
      const Fragment fragment = signer(handle, pod);
      if (!fragment) return {};
      signature += cat('\n', *fragment);
    }
    return signature;
  };
}

}  // namespace schedscope
