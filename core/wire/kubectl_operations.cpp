// What kubectl asks of an API server, beyond the steps of a scenario. None of these changes a run.

#include "api/policies.h"
#include "apiserver/canonical_amounts.h"
#include "apiserver/discovery.h"
#include "apiserver/gang_support.h"
#include "apiserver/strategic_merge.h"
#include "apiserver/subresources.h"
#include "base/json_writer.h"
#include "base/parts.h"
#include "manifest/render.h"
#include "manifest/resource_lists.h"
#include "release/carried_gates.h"
#include "wire/operations.h"
#include "wire/request.h"

namespace schedscope {
namespace {

std::vector<std::string_view> words_of(std::string_view list) {
  return list.empty() ? std::vector<std::string_view>() : split(list, " ");
}

void write_api_resource(JsonWriter& out, const ApiResource& resource) {
  const ResourceTraits& traits = resource.traits;
  out.field("kind", resource.kind);
  out.field("apiVersion", resource.api_version);
  out.field("plural", resource.plural);
  out.field_if("shortName", traits.short_name);
  out.field("namespaced", resource.is_namespaced);
  out.field("modelled", resource.is_modelled);
  out.key("subresources").array(words_of(traits.subresources));
  out.key("selectableFields").object([&] {
    for (const std::string_view list :
         {std::string_view("metadata.name metadata.namespace"), traits.selectable_fields}) {
      for (const std::string_view field : words_of(list)) {
        const auto parts = split(field, "=");
        out.field(parts.front(), parts.size() > 1 ? parts.back() : "");
      }
    }
  });
  out.key("undeletable").array(words_of(traits.undeletable_names));
  out.field("replacedToChange", traits.is_replaced_to_change);
}

void answer_kinds(const Request& request, JsonWriter& out) {
  require_full_engine();
  out.objects(api_resources(request.world().objects(), request.world().scenario().behaviour),
              [&](const ApiResource& resource) { write_api_resource(out, resource); });
}

void answer_kind_of(const Request& request, JsonWriter& out) {
  require_full_engine();
  const Field object = request["object"];
  const ApiResource resource =
      api_resource(object["kind"].text(), object["apiVersion"].text(),
                   !object["metadata"]["namespace"].text().empty(), request.world().objects());
  out.object([&] { write_api_resource(out, resource); });
}

void answer_gang_support(const Request& request, JsonWriter& out) {
  require_full_engine();
  const Scenario& scenario = request.world().scenario();
  const GangSupport support = gang_support_near(scenario.release);
  const CarriedGates carried =
      carry_gates(json_at(parse_json(scenario.head), {"featureGates"}), *support.release);
  out.object([&] {
    out.field("kubernetes", support.release->name);
    out.key("featureGates").raw(json_text(carried.kept));
    out.key("leftOut").array(carried.left_out);
    out.field("apiVersion", support.api_version);
    out.key("modeForWholeGroup").raw(support.mode_for_whole_group);
    out.key("gatesFor").object([&] {
      out.key("gang").array(support.gates_for_gang);
      out.key("topology").array(support.gates_for_topology);
      out.key("preemption").array(support.gates_for_preemption);
    });
  });
}

// Decoding fills these in, and the stored text does not have them.
void add_limit_defaults(const LimitRange& range, Json& root) {
  for (std::size_t i = 0; i < range.limits.size(); ++i) {
    const auto add = [&](const char* key, const ResourceList& amounts) {
      for (const auto& [name, amount] : amounts)
        root["spec"]["limits"][i][key].emplace(name.view(), format_quantity(name, amount));
    };
    add("default", range.limits[i].default_limits);
    add("defaultRequest", range.limits[i].default_requests);
  }
}

void answer_served(const Request& request, JsonWriter& out) {
  require_full_engine();
  out.array(request.objects(), [&](const Object* object) {
    Json root = render(*object);
    if (const auto* range = as<LimitRange>(object)) add_limit_defaults(*range, root);
    out.raw(json_text(with_canonical_amounts(std::move(root))));
  });
}

// From a manifest, and then the scenario's patches that have applied others over it.
Json last_applied(const Field& history, bool is_pod) {
  Json manifest;
  for (const Field& item : history.items()) {
    if (is_pod) merge_containers_by_name(manifest, item.json());
    manifest.merge_patch(item.json());
  }
  return manifest;
}

Json updated_object(const Request& request, const Json& before) {
  enum class Type : std::uint8_t { Merge, Strategic, Apply, Replace };
  const auto type =
      static_cast<Type>(request["type"].choice({"merge", "strategic", "apply", "replace"}));
  Json patch = request["patch"] ? request["patch"].json() : Json();
  if (type == Type::Replace || !patch.is_object()) return patch;
  if (type == Type::Apply) {
    const bool is_pod = json_at(before, {"kind"}) == "Pod";
    patch = with_removals(last_applied(request["applied"], is_pod), patch);
  }
  Json after = before;
  if (type == Type::Merge) {
    after.merge_patch(patch);
  } else {
    apply_strategic_patch(after, patch, ItemOrder::AsPatched);
  }
  return after;
}

void answer_update(const Request& request, JsonWriter& out) {
  require_full_engine();
  const Field object = request["object"].required();
  object["metadata"]["name"].required().text();
  const auto subresource =
      static_cast<Subresource>(request["subresource"].choice({"none", "status", "resize"}));
  // Another spelling of an amount is no change.
  const Json before = with_canonical_amounts(object.json());
  const Json after = with_canonical_amounts(updated_object(request, before));
  out.raw(json_text(patch_for_update(before, after, subresource)));
}

void answer_patched(const Request& request, JsonWriter& out) {
  require_full_engine();
  const Json before = request["object"].required().json();
  out.raw(json_text(with_canonical_amounts(updated_object(request, before))));
}

}  // namespace

Operations kubectl_operations() {
  static constexpr Operation kOperations[] = {
      {"kinds", answer_kinds},   {"kindOf", answer_kind_of}, {"gangSupport", answer_gang_support},
      {"served", answer_served}, {"update", answer_update},  {"patched", answer_patched},
  };
  return kOperations;
}

}  // namespace schedscope
