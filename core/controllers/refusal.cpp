#include "controllers/refusal.h"

#include <nlohmann/json.hpp>

#include "admission/resource_quota.h"

namespace schedscope {

RefusalRecord refusal_of(std::string_view manifest, const ObjectStore& objects, Symbol actor,
                         const InputError& error) {
  // Any of these fields may be the very thing that is wrong.
  const Json json = parse_json(manifest);
  const auto text = [&](std::initializer_list<std::string_view> path) {
    const Json& value = json_at(json, path);
    return value.is_string() ? value.get<std::string>() : std::string();
  };
  ObjectName object{Symbol(text({"kind"})), Symbol(text({"metadata", "namespace"})),
                    text({"metadata", "name"})};
  const KindRules::Scope scope = rules_for(object.kind).scope;
  if (scope == KindRules::Scope::Cluster) object.ns = {};
  if (scope == KindRules::Scope::Namespaced && object.ns.empty()) object.ns = Symbol("default");
  const bool exists = objects.find(object.kind, object_key(object.ns, object.name)) != nullptr;
  if (object.name.empty()) object.name = text({"metadata", "generateName"});
  return {exists ? "update" : "create", std::move(object), actor, error.path(), error.cause()};
}

std::string real_refusal_of_pod(std::string_view manifest, const InputError& error) {
  require_full_engine();
  const Reason& cause = error.cause();
  if (is_quota_refusal(error)) return cat(cause["message"]);
  const std::string name = cat(split(error.reason()["subject"], "/").back());
  // The plugins that change a pod see it before its name is generated.
  const std::string prefix = text_at(manifest, {"metadata", "generateName"});
  const auto forbidden = [](std::string_view pod, const auto&... why) {
    return cat("pods \"", pod, "\" is forbidden: ", why...);
  };
  const bool is_named = !text_at(manifest, {"metadata", "name"}).empty();
  const std::string& early_name = is_named ? name : prefix;
  if (cause.is("Priority.NoSuchClass"))
    return forbidden(early_name, "no PriorityClass with name ", cause["name"], " was found");
  if (cause.is("RuntimeClass.NotFound"))
    return forbidden(early_name, "pod rejected: RuntimeClass \"", cause["name"], "\" not found");
  if (cause.code().starts_with("LimitRanger.")) return forbidden(name, cause["message"]);
  if (!cause.is("Resources.RequestAboveLimit")) return {};
  FieldPath requests = error.path();
  const std::string resource = std::get<std::string>(requests.back());
  requests.pop_back();
  return cat("Pod \"", name, "\" is invalid: ", path_text(requests), ": Invalid value: \"",
             cause["request"], "\": must be less than or equal to ", resource, " limit of ",
             cause["limit"]);
}

}  // namespace schedscope
