#include "sim/release_choice.h"

#include <nlohmann/json.hpp>

#include "release/carried_gates.h"
#include "sim/dump_gates.h"

namespace schedscope {
namespace {

std::string newest_kubelet(std::span<const Step::Item> cluster) {
  std::string newest;
  for (const Step::Item& item : cluster) {
    const std::string_view kind = json_member(item.json, "kind");
    if (kind != "\"Node\"" && kind != "\"NodeGroup\"") continue;
    const std::string_view node =
        kind == "\"Node\"" ? item.json : json_member(json_member(item.json, "spec"), "template");
    const std::string version = text_at(node, {"status", "nodeInfo", "kubeletVersion"});
    if (is_newer_version(version, newest)) newest = version;
  }
  return newest;
}

// The dump may be of another release than the one that is played, and that is no fault of the
// user's.
void add_gates_of_dump(Json& head, const Json& told, const Release& release, Warnings& warnings) {
  const Json stated = json_at(head, {"featureGates"});
  if (told.empty() || !(stated.is_null() || stated.is_object())) return;
  const CarriedGates carried = carry_gates(told, release);
  if (!carried.left_out.empty()) {
    warnings.add({}, Reason("Release.DumpGatesLeftOut")
                         .with("gates", carried.left_out)
                         .with("release", release.name));
  }
  Json gates = carried.kept;
  if (stated.is_object()) gates.update(stated);
  if (const Reason conflict = carry_gates(gates, release).conflict; conflict.empty()) {
    head["featureGates"] = gates;
  } else {
    warnings.add({}, Reason("Release.DumpGatesConflict").with("cause", conflict));
  }
}

}  // namespace

ReleaseChoice choose_release(Json& head, std::span<const Step::Item> cluster, Warnings& warnings) {
  const std::string kubelet = newest_kubelet(cluster);
  Json& name = head["kubernetes"];
  ReleaseChoice choice;
  if (!name.is_null()) {
    choice = {"stated"};
  } else if (!kubelet.empty()) {
    choice = {"kubelets", kubelet};
    name = nearest_release(kubelet).name;
  } else {
    choice = {"default"};
    const bool is_new = json_at(head, {"newestByDefault"}) == true;
    name = (is_new ? newest_recorded_release() : default_release()).name;
  }
  if (kubelet.empty()) return choice;

  require_full_engine();  // Few figures show a dump.
  const Release& release =
      nearest_release(name.is_string() ? name.get<std::string>() : name.dump());
  if (choice.source == "kubelets" && !is_modelled_version(kubelet)) {
    warnings.add(
        {}, Reason("Release.NearestUsed").with("kubelet", kubelet).with("release", release.name));
  }
  add_gates_of_dump(head, gates_of_dump(cluster, nearest_release(kubelet), release), release,
                    warnings);
  return choice;
}

}  // namespace schedscope
