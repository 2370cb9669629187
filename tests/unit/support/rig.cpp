#include "support/rig.h"

#include "manifest/render.h"
#include "wire/report_json.h"

namespace schedscope::test {
namespace {

std::string qualified(const std::string& pod) {
  return pod.find('/') == std::string::npos ? "default/" + pod : pod;
}

Json list_of(const std::vector<Draft>& drafts) {
  Json list = Json::array();
  for (const Draft& draft : drafts) list.push_back(draft.json);
  return list;
}

Draft named(const std::string& api_version, const std::string& kind, const std::string& name) {
  return {{{"apiVersion", api_version}, {"kind", kind}, {"metadata", {{"name", name}}}}};
}

}  // namespace

Draft Draft::with(std::string_view patch) const {
  Draft merged = *this;
  merged.json.merge_patch(Json::parse(patch));
  return merged;
}

Draft Draft::spec(std::string_view patch) const { return with(cat(R"({"spec":)", patch, '}')); }

Draft Draft::label(const std::string& key, const std::string& value) const {
  Draft labelled = *this;
  labelled.json["metadata"]["labels"][key] = value;
  return labelled;
}

Draft Draft::on(const std::string& node) const { return spec(Json{{"nodeName", node}}.dump()); }

Draft Draft::then_wait(const std::string& duration) const {
  return with(Json{{"wait", duration}}.dump());
}

Draft from_json(std::string_view text) { return {Json::parse(text)}; }

Draft node(const std::string& name, const std::string& cpu) {
  Draft draft = named("v1", "Node", name).label("kubernetes.io/hostname", name);
  draft.json["status"]["allocatable"] = {{"cpu", cpu}, {"memory", "8Gi"}, {"pods", "110"}};
  return draft;
}

Draft pod(const std::string& name, const std::string& cpu) {
  return named("v1", "Pod", name)
      .spec(cat(
          R"({"containers": [{"name": "app", "image": "app:1", "resources": {"requests": {"cpu": ")",
          cpu, R"("}}}]})"));
}

Draft priority_class(const std::string& name, int value) {
  return named("scheduling.k8s.io/v1", "PriorityClass", name).with(Json{{"value", value}}.dump());
}

Draft apply(const Draft& object) { return {{{"apply", object.json}}}; }
Draft apply(const std::vector<Draft>& objects) { return {{{"apply", list_of(objects)}}}; }

Draft patch(const std::string& kind, const std::string& name, std::string_view merge) {
  return {{{"patch", {{"kind", kind}, {"name", name}, {"merge", Json::parse(merge)}}}}};
}

Draft uncordon(const std::string& node) {
  return patch("Node", node, R"({"spec": {"unschedulable": false}})");
}

Draft remove(const std::string& kind, const std::string& name) {
  return {{{"delete", {{"kind", kind}, {"name", name}}}}};
}

Draft wait(const std::string& duration) { return {{{"wait", duration}}}; }

Json Story::json() const {
  Json scenario{{"apiVersion", "schedscope/v1"},
                {"kind", "Scenario"},
                {"controllers", Json::array()},
                {"cluster", list_of(cluster)},
                {"steps", list_of(steps)}};
  scenario.merge_patch(Json::parse(settings));
  return scenario;
}

std::shared_ptr<const Scenario> Story::scenario() const {
  const auto text = std::make_shared<const std::string>(json().dump());
  return decode_scenario(text, *text, plugins);
}

Rig::Rig(const Story& story) : world_(story.scenario()) {
  Trace trace(true);
  world_.run_to_end(trace);
  JsonWriter out;
  write_report(out, world_, trace, true);
  report_ = Json::parse(out.take());
}

std::string Rig::node_of(const std::string& pod) const {
  return report_.at("pods").at(qualified(pod)).value("node", "");
}

std::string Rig::message_of(const std::string& pod) const {
  return report_.at("pods").at(qualified(pod)).value("message", "");
}

std::string Rig::queue_of(const std::string& pod) const {
  const PodRef stored = world_.objects().find<Pod>(qualified(pod));
  REQUIRE(stored);
  const QueuedPodInfo* info = world_.scheduler().queue().queues().find(stored->uid);
  return info ? std::string(name_of(info->queue)) : "";
}

std::vector<Json> Rig::records(const std::string& type, const std::string& pod) const {
  std::vector<Json> found;
  for (const Json& record : report_.at("trace")) {
    if (record.at("type") == type && (pod.empty() || record.value("pod", "") == qualified(pod))) {
      found.push_back(record);
    }
  }
  return found;
}

Json Rig::column(const std::string& type, const std::string& pod, const std::string& field) const {
  Json values = Json::array();
  for (const Json& record : records(type, pod)) values.push_back(record.value(field, Json()));
  return values;
}

Json Rig::answer(const std::string& event, const std::string& pod) const {
  Json last;
  for (const Json& record : records("event")) {
    for (const Json& answer : record.at("answers")) {
      if (record.at("event") == event && answer.at("pod") == qualified(pod)) last = answer;
    }
  }
  return last;
}

Json Rig::object(const std::string& kind, const std::string& key) const {
  const ObjectRef stored = world_.objects().find(Symbol(kind), key);
  return stored ? render(*stored) : Json();
}

std::string Rig::warnings() const {
  std::vector<std::string> lines;
  for (const Reason& warning : world_.warnings().reasons()) lines.push_back(in_english(warning));
  return join(lines, "\n");
}

std::string refusal(const Story& story) {
  try {
    const Rig rig(story);
    return "accepted";
  } catch (const InputError& error) {
    return cat(path_text(error.path()), ": ", error.what());
  }
}

}  // namespace schedscope::test
