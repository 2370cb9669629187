#include "sim/steps.h"

#include <nlohmann/json.hpp>

#include "manifest/pod_template.h"

namespace schedscope {
namespace {

void add_items(Step::Item item, std::vector<Step::Item>& items) {
  const bool is_list = json_member(item.json, "kind") == "\"List\"";
  const std::string_view listed = is_list ? json_member(item.json, "items") : "";
  if (!listed.starts_with('[')) {
    items.push_back(item);
    return;
  }
  std::size_t position = 0;
  for (const std::string_view json : json_elements(listed))
    items.push_back({json, item.position, position++});
}

Step::Delete decode_delete(const Field& field) {
  field.only("apiVersion kind name namespace graceful gracePeriodSeconds");
  Step::Delete removal{decode_target(field)};
  if (field["graceful"].flag()) removal.grace_seconds.reset();
  if (const Field seconds = field["gracePeriodSeconds"])
    removal.grace_seconds = seconds.int32(0, 0);
  return removal;
}

Step::Permit decode_permit(const Field& field) {
  field.only("name namespace plugin reject");
  Step::Permit permit{
      {Pod::kKind, field["namespace"].symbol(), std::string(field["name"].required().text())},
      field["plugin"].required().symbol()};
  if (field["reject"]) permit.rejection = field["reject"].text();
  return permit;
}

Step::UpgradeGroup decode_group_upgrade(const Field& field) {
  require_full_engine();
  field.only("name maxSurge maxUnavailable");
  const RolloutLimits limits{decode_share(field["maxSurge"], {1}),
                             decode_share(field["maxUnavailable"])};
  if (limits.max_surge.amount == 0 && limits.max_unavailable.amount == 0)
    field["maxSurge"].fail("GroupUpgrade.NoRoom");
  return {std::string(field["name"].required().text()), limits};
}

std::optional<std::string> decode_refused(const Field& step) {
  const Field refused = step["refused"];
  if (!refused || refused.json() == false) return std::nullopt;
  if (!step["apply"] && !step["patch"] && !step["evict"]) refused.fail("Step.CannotBeRefused");
  if (refused.json() == true) return "";
  if (!refused.is_text()) refused.fail("Step.RefusedNotTrueOrText");
  return cat(refused.required().text());
}

Fault decode_fault(const Field& field) {
  field.only("type name namespace times duration error");
  Fault fault;
  fault.kind = static_cast<Fault::Kind>(field["type"].required().choice(
      {"FailBind", "FailStatusPatch", "SlowCycle", "SlowBind", "SlowEviction", "MissDelete"}));
  fault.target_name = field["name"].text();
  fault.target_namespace = field["namespace"].symbol();
  fault.times = field["times"].int32(1, 1);
  if (fault.kind == Fault::Kind::SlowCycle || fault.kind == Fault::Kind::SlowBind ||
      fault.kind == Fault::Kind::SlowEviction) {
    fault.duration = *decode_wait(field["duration"].required());
  }
  const std::array<ApiFailure, 5> failures{
      {{"Internal error occurred: injected fault", true},
       {"the server is currently unable to handle the request", true},
       {"connect: connection refused", true},
       {"the object has been modified", false},
       {"forbidden", false}}};
  fault.failure = failures.at(field["error"].choice(
      {"InternalError", "ServiceUnavailable", "ConnectionRefused", "Conflict", "Forbidden"}));
  return fault;
}

void decode_copies(const Field& copies, Step& step) {
  require_full_engine();
  constexpr std::int32_t kMostCopies = 10'000;
  const auto is_numbered = [](const Step::Item& item) {
    return json_member(json_member(item.json, "metadata"), "name").find(kCopyNumber) !=
           std::string_view::npos;
  };
  auto* apply = std::get_if<Step::Apply>(&step.action);
  if (!apply || !std::ranges::all_of(apply->items, is_numbered))
    copies.fail(Reason("Copies.NotNumbered").with("mark", kCopyNumber));
  apply->copies = copies.int32(1, 1, kMostCopies);
}

}  // namespace

std::string numbered_copy(std::string_view json, std::int32_t number) {
  return join(split(json, kCopyNumber), cat(number));
}

Step decode_step(std::string_view json, const Behaviour& behaviour, Warnings& warnings) {
  Step step;
  Json rest = Json::object();
  for (const JsonMember& member : json_members(json)) {
    const std::string key(member.key);
    within({key}, [&] {
      if (key == "apply") step.action = decode_items(member.value);
      rest[key] = key == "apply" ? Json(true) : parse_json(member.value);
    });
  }
  Document document{rest, behaviour, warnings};
  const Field root = Field(document).only(
      "apply patch delete drain evict permit fault loseZone restoreZone upgradeGroup wait moves "
      "note expect refused copies");
  step.wait = decode_wait(root["wait"]);
  step.moves = decode_moves(root["moves"], root["wait"]);
  step.note = root["note"].text();
  step.expectations = decode_expectations(root["expect"]);
  std::size_t actions = rest.size();
  for (const char* key : {"wait", "moves", "note", "expect", "refused", "copies"})
    actions -= rest.count(key);
  if (actions > 1) root.fail("Step.SeveralActions");
  if (const Field patch = root["patch"].only("apiVersion kind name namespace merge fromApply")) {
    patch["fromApply"].flag();            // Only the page's kubectl reads it.
    patch["merge"].required().entries();  // Refuses anything but a map.
    step.action = Step::Patch{decode_target(patch), patch["merge"].json().dump()};
  }
  if (root["delete"]) step.action = decode_delete(root["delete"]);
  if (const Field drain = root["drain"].only("node")) {
    step.action = Step::Drain{std::string(drain["node"].required().text())};
  }
  if (const Field pod = root["evict"].only("name namespace")) {
    step.action = Step::Evict{
        {Pod::kKind, pod["namespace"].symbol(), std::string(pod["name"].required().text())}};
  }
  if (root["permit"]) step.action = decode_permit(root["permit"]);
  if (root["fault"]) step.action = decode_fault(root["fault"]);
  if (const Field loss = root["loseZone"].only("zone"))
    step.action = Step::LoseZone{loss["zone"].required().symbol()};
  if (const Field restoral = root["restoreZone"].only("zone"))
    step.action = Step::RestoreZone{restoral["zone"].required().symbol()};
  if (root["upgradeGroup"]) step.action = decode_group_upgrade(root["upgradeGroup"]);
  if (root["copies"]) decode_copies(root["copies"], step);
  step.refused = decode_refused(root);
  return step;
}

Step::Apply decode_items(std::string_view json) {
  Step::Apply apply;
  if (json.empty() || json == "null") return apply;
  if (!json.starts_with('[')) {
    add_items({json}, apply.items);
    return apply;
  }
  std::size_t position = 0;
  for (const std::string_view item : json_elements(json))
    add_items({item, position++}, apply.items);
  std::vector<Step::Item> later;
  for (const Step::Item& item : std::exchange(apply.items, {})) {
    (comes_first(item.json) ? apply.items : later).push_back(item);
  }
  for (const Step::Item& item : later) apply.items.push_back(item);
  return apply;
}

std::optional<Millis> decode_wait(const Field& wait) {
  constexpr Millis kLongestWait = kHour * 24 * 366;
  const auto length = wait.duration();
  if (length > kLongestWait) wait.fail("Step.WaitTooLong");
  return length;
}

std::optional<std::int32_t> decode_moves(const Field& moves, const Field& wait) {
  if (!moves) return std::nullopt;
  if (!wait) moves.fail("Step.MovesWithoutWait");
  return moves.int32(0, 0);
}

Target decode_target(const Field& field) {
  return {field["kind"].required().symbol(), field["namespace"].symbol(),
          std::string(field["name"].required().text())};
}

std::string key_of(const Target& target) {
  const KindRules::Scope scope = rules_for(target.kind).scope;
  if (scope == KindRules::Scope::Cluster) return target.name;
  const bool defaults = scope == KindRules::Scope::Namespaced && target.ns.empty();
  return object_key(defaults ? Symbol("default") : target.ns, target.name);
}

}  // namespace schedscope
