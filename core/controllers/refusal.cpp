#include "controllers/refusal.h"

#include <nlohmann/json.hpp>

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

}  // namespace schedscope
