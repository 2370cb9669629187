#include "sim/scenario.h"

#include <nlohmann/json.hpp>

#include "autoscaler/cloud.h"
#include "autoscaler/upgrade.h"
#include "controllers/drain.h"
#include "release/configuration.h"
#include "sim/controller_registry.h"
#include "sim/platform_schedulers.h"
#include "sim/plugin_scripts.h"
#include "sim/release_choice.h"
#include "sim/steps.h"

namespace schedscope {
namespace {

std::vector<const Controller*> decode_controllers(const Field& list) {
  const std::vector<Symbol> known = controller_names();
  for (const Field& name : list.items()) {
    if (std::ranges::count(known, name.symbol()) > 0) continue;
    name.fail(Reason("Scenario.UnknownController").with("name", name.text()).with("known", known));
  }
  const std::vector<Symbol> wanted = list ? list.symbols() : known;
  std::vector<const Controller*> chosen;
  std::ranges::copy_if(all_controllers(), std::back_inserter(chosen), [&](const Controller* each) {
    return std::ranges::count(wanted, each->name()) > 0;
  });
  chosen.push_back(&drain_controller());
  chosen.push_back(&cloud_controller());
  chosen.push_back(&upgrade_controller());
  return chosen;
}

std::vector<PluginKind> gather_plugins(const Field& scripts, std::vector<PluginKind> extra,
                                       PluginHost* host) {
  std::vector<PluginKind> registry = built_in_plugins(scripts.behaviour());
  std::ranges::move(extra, std::back_inserter(registry));
  for (const Field& script : scripts.items()) {
    PluginKind kind =
        script["code"] ? decode_plugin_code(script, host) : decode_plugin_script(script);
    if (std::ranges::count(registry, kind.name, &PluginKind::name) > 0) {
      script["name"].fail("Scenario.PluginNameTaken");
    }
    registry.push_back(std::move(kind));
  }
  return registry;
}

}  // namespace

std::shared_ptr<const Scenario> decode_scenario(std::shared_ptr<const std::string> text,
                                                std::string_view json,
                                                std::vector<PluginKind> extra_plugins,
                                                PluginHost* host, const Behaviour* experiment) {
  // All but the two lists that can be huge is parsed at once.
  Json head = Json::object();
  std::string_view cluster;
  std::string_view steps;
  for (const JsonMember& member : json_members(json)) {
    if (member.key == "cluster") {
      cluster = member.value;
    } else if (member.key == "steps") {
      steps = member.value;
    } else {
      const std::string key(member.key);
      head[key] = within({key}, [&] { return parse_json(member.value); });
    }
  }

  auto scenario = std::make_shared<Scenario>();
  scenario->text = std::move(text);
  Step::Apply objects = within({"cluster"}, [&] { return decode_items(cluster); });
  scenario->release_choice = choose_release(head, objects.items, scenario->warnings);
  add_platform_schedulers(head, json, scenario->warnings);
  scenario->head = json_text(head);
  Document document{head, scenario->behaviour, scenario->warnings};
  if (const Field misplaced = Field(document)["expect"]) {
    misplaced.fail("Scenario.MisplacedExpect");
  }
  // `figure` and `controls` change no run. They are for the pages, whose reader checks them.
  const Field root = Field(document).only(
      "apiVersion kind metadata title description kubernetes newestByDefault featureGates "
      "scheduler plugins controllers seed cluster clusterWait clusterMoves clusterExpect steps "
      "autoscaler figure controls");
  root["apiVersion"].required().choice({"schedscope/v1"});
  root["kind"].required().choice({"Scenario"});
  root["title"].text();
  root["description"].text();
  if (const Field figure = root["figure"]; figure && figure.json().is_object())
    scenario->figure_pod = figure["pod"].is_text() ? figure["pod"].text() : "";
  root["newestByDefault"].flag();
  scenario->release = decode_release(root["kubernetes"], root["featureGates"]);
  if (!scenario->release.is_recorded)
    scenario->warnings.add({}, warning_of_unrecorded(scenario->release));
  scenario->behaviour = experiment ? *experiment : behaviour_of(scenario->release);
  scenario->scheduler = std::make_shared<const SchedulerConfig>(decode_configuration(
      root["scheduler"], gather_plugins(root["plugins"], std::move(extra_plugins), host)));
  scenario->controllers = decode_controllers(root["controllers"]);
  if (const Field settings = root["autoscaler"]) {
    require_full_engine();
    scenario->autoscaler = decode_autoscaler_settings(settings);
  }
  if (root["seed"]) scenario->seed = static_cast<std::uint64_t>(root["seed"].integer());

  scenario->steps.push_back({std::move(objects),
                             decode_wait(root["clusterWait"]),
                             {},
                             decode_expectations(root["clusterExpect"]),
                             decode_moves(root["clusterMoves"], root["clusterWait"])});
  if (steps.empty() || steps == "null") return scenario;
  for (const std::string_view step : within({"steps"}, [&] { return json_elements(steps); })) {
    scenario->steps.push_back(within({"steps", scenario->steps.size() - 1}, [&] {
      return decode_step(step, scenario->behaviour, scenario->warnings);
    }));
  }
  return scenario;
}

}  // namespace schedscope
