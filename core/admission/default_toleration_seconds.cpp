// DefaultTolerationSeconds: a pod stays for five minutes on a node that is not ready or cannot be
// reached, unless a toleration of its own says otherwise.

#include <nlohmann/json.hpp>

#include "admission/plugins.h"
#include "api/pod.h"

namespace schedscope {

void admit_default_tolerations(const AdmissionRequest& request) {
  if (!request.is_for<Pod>() || request.root.document().from_cluster) return;
  static const Json defaults = parse_json(kDefaultTolerations);
  const Field spec = request.root["spec"];
  for (const Json& toleration : defaults) {
    const auto& key = toleration["key"].get_ref<const std::string&>();
    const bool has_own = std::ranges::any_of(spec["tolerations"].items(), [&](const Field& item) {
      const std::string_view effect = item["effect"].text();
      return (key == item["key"].text() || item["key"].text().empty()) &&
             (effect.empty() || effect == "NoExecute");
    });
    if (!has_own) spec.json()["tolerations"].push_back(toleration);
  }
}

}  // namespace schedscope
