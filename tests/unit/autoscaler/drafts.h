#pragma once

#include "../controllers/stories.h"

namespace schedscope::test {

// Its nodes have 8Gi of memory and 110 pod slots. `sizes` is the inside of a JSON object.
inline Draft node_group(const std::string& name, std::string_view sizes,
                        const std::string& cpu = "4") {
  Draft draft = from_json(R"({"apiVersion": "schedscope/v1", "kind": "NodeGroup"})");
  draft.json["metadata"]["name"] = name;
  draft.json["spec"]["template"]["status"] = node("", cpu).json["status"];
  return draft.spec(cat('{', sizes, '}'));
}

// "general-1/a general-2/b", without the slash where there is no zone.
inline std::string nodes_in(const Rig& rig) {
  std::vector<std::string> names;
  rig.world().objects().each<Node>([&](const Node& each) {
    names.push_back(each.zone().empty() ? each.key : cat(each.key, '/', each.zone()));
  });
  return join(names, " ");
}

}  // namespace schedscope::test
