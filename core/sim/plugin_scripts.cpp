#include "sim/plugin_scripts.h"

#include <nlohmann/json.hpp>

#include "base/parts.h"
#include "external/external_plugin.h"
#include "manifest/names.h"
#include "manifest/selectors.h"
#include "plugins/scripted_plugin.h"
#include "sim/steps.h"

namespace schedscope {
namespace {

PluginScript::Answer decode_answer(const Field& field, Point point, Symbol plugin) {
  field.only("status message timeout until");
  const auto code = static_cast<Code>(field["status"].required().choice(
      {"Success", "Error", "Unschedulable", "UnschedulableAndUnresolvable", "Wait", "Skip",
       "Pending"}));
  if ((code == Code::Wait && point != Point::Permit) ||
      (code == Code::Skip && point != Point::PreFilter)) {
    field["status"].fail("Scenario.StatusNotForThisPoint");
  }
  const std::string_view message = field["message"].text();
  PluginScript::Answer answer{
      {code, message.empty() ? cat(plugin, " said ", name_of(code)) : cat(message)}};
  if (code == Code::Wait) answer.timeout = *field["timeout"].required().duration();
  if (const Field until = field["until"].only("kind name namespace")) {
    const Target target = decode_target(until);
    answer.until_kind = target.kind;
    answer.until_key = key_of(target);
  }
  return answer;
}

ClusterEvent decode_event_pattern(const Field& item) {
  const Field resource = item["resource"].required();
  if (!is_event_resource(resource.symbol())) {
    resource.fail(Reason("Scenario.UnknownEventResource")
                      .with("resource", resource.text())
                      .with("known", wildcard_resources()));
  }
  ClusterEvent pattern{resource.symbol(), item["actions"] ? 0 : action::kAll};
  for (const Field& name : item["actions"].items()) {
    const Actions actions = action_named(name.text());
    if (actions == 0) {
      name.fail(Reason("Scenario.UnknownEventAction")
                    .with("action", name.text())
                    .with("known", action_names(action::kUpdatePodOther - 1, item.behaviour())));
    }
    pattern.actions |= actions;
  }
  return pattern;
}

PluginScript::Event decode_event(const Field& item) {
  PluginScript::Event event{decode_event_pattern(item.only("resource actions hint"))};
  if (item["hint"])
    event.hint = static_cast<HintAnswer>(item["hint"].choice({"QueueSkip", "Queue", "Error"}));
  return event;
}

void read_description(const Field& description, ExternalCode& code) {
  constexpr std::array kPoints{Point::Filter, Point::Score, Point::Permit};
  if (description["error"]) throw InputError(Reason::verbatim(description["error"].text()));
  for (const Field& point : description["points"].items()) {
    code.points.push_back(kPoints.at(point.choice({"filter", "score", "permit"})));
  }
  if (!description["events"]) return;
  code.events.emplace();
  for (const Field& item : description["events"].items()) {
    code.events->push_back(
        {decode_event_pattern(item), item["hinted"].flag(), std::string(item["when"].text())});
  }
}

}  // namespace

PluginKind decode_plugin_code(const Field& entry, PluginHost* host) {
  require_full_engine();
  ExternalCode code{decode_key(entry.only("name code")["name"])};
  const Field source = entry["code"];
  const std::string text(source.required().text());
  if (!host) {
    source.fail("Scenario.CodeNeedsConsent");
  }
  std::unique_ptr<HostedCode> hosted = host->start(text);
  try {
    Json description = parse_json(hosted->describe());
    Document document{description, entry.behaviour(), entry.document().warnings};
    read_description(Field(document), code);
  } catch (const InputError& fault) {
    if (fault.path().empty()) source.fail(fault.reason());
    source.fail(
        Reason("About.Field").with("path", path_text(fault.path())).with("what", fault.reason()));
  }
  code.log = std::make_shared<AnswerLog>(std::move(hosted));
  return {code.name, [code](const Field&) { return make_external_plugin(code); }};
}

PluginKind decode_plugin_script(const Field& entry) {
  entry.only("name selector events preEnqueue preFilter filter reserve permit preBind");
  PluginScript script{decode_key(entry["name"]), entry["selector"]
                                                     ? decode_selector(entry["selector"])
                                                     : Selector(std::vector<Requirement>())};
  for (std::size_t i = 0; i < kPointNames.size(); ++i) {
    const auto point = static_cast<Point>(i);
    if (const Field answer = entry[kPointNames.at(i)]) {
      script.answers[point] = decode_answer(answer, point, script.name);
    }
  }
  if (entry["events"]) script.events.emplace();
  for (const Field& item : entry["events"].items()) script.events->push_back(decode_event(item));
  return {script.name, [script](const Field&) { return make_scripted_plugin(script); }};
}

}  // namespace schedscope
