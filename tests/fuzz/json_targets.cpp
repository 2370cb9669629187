// The readers of JSON.

#include <cstdlib>
#include <nlohmann/json.hpp>

#include "fuzz/targets.h"
#include "manifest/metadata.h"
#include "manifest/selectors.h"
#include "sim/world.h"
#include "wire/engine.h"
#include "wire/report_json.h"
#include "wire/view_json.h"

namespace schedscope::fuzz {
namespace {

// A label selector's meaning, taken straight from its JSON.
bool plainly_matches(const Field& selector, const Field& labels) {
  const auto has_label = [&](const auto& entry) {
    return labels.json().contains(entry.first) && labels[entry.first].text() == entry.second.text();
  };
  const auto holds = [&](const Field& item) {
    const std::string_view key = item["key"].text();
    const std::string_view op = item["operator"].text();
    const bool listed = std::ranges::any_of(item["values"].items(), [&](const Field& value) {
      return has_label(std::pair(key, value));
    });
    return op.ends_with("In") ? listed == (op == "In")
                              : labels.json().contains(key) == (op == "Exists");
  };
  return selector && std::ranges::all_of(selector["matchLabels"].entries(), has_label) &&
         std::ranges::all_of(selector["matchExpressions"].items(), holds);
}

void check_selectors(const Field& root) {
  const Labels labels = decode_labels(root["labels"].required());
  const Selector selector = decode_selector(root["selector"]);
  require(selector.matches(labels) == plainly_matches(root["selector"], root["labels"]),
          "a selector means what its JSON says");
  require(selector.narrowed(selector.requirements()).id() == selector.id(),
          "repeating a requirement changes nothing");
  for (const auto& term : decode_node_selector(root["nodeSelector"]).terms) {
    for (const Requirement& requirement : term.labels) requirement.matches(labels);
  }
  decode_node_affinity(root["affinity"]["nodeAffinity"]);
  decode_affinity_terms(root["affinity"], Symbol("default"));
  decode_spread_constraints(root["topologySpreadConstraints"]);
}

// The engine is given JavaScript strings, which always arrive as valid UTF-8.
bool is_utf8(std::string_view text) {
  const Json string(text);
  return string.dump(-1, ' ', false, Json::error_handler_t::ignore).size() ==
         string.dump(-1, ' ', false, Json::error_handler_t::replace).size();
}

// Such a run is legal, and under the sanitizers takes longer than what counts as a hang.
bool asks_for_thousands_of_pods(std::string_view text) {
  for (const std::string_view key : {"replicas\":", "completions\":", "parallelism\":"}) {
    for (std::size_t at = text.find(key); at != std::string_view::npos; at = text.find(key, at)) {
      at += key.size();
      const double pods = std::strtod(std::string(text.substr(at, 30)).c_str(), nullptr);
      if (pods >= 1000 && pods <= kMostPods) return true;
    }
  }
  return false;
}

template <class Check>
void unless_input_error(const Check& check) {
  try {
    check();
  } catch (const InputError& refusal) {
    require(*refusal.what() != '\0', "a refusal has a message");
  }
}

}  // namespace

void selector(std::string_view json) {
  unless_input_error([&] {
    Json root = parse_json(json);
    const Behaviour behaviour = behaviour_of(default_release());
    Warnings warnings;
    Document document{root, behaviour, warnings};
    check_selectors(Field(document));
  });
}

void scenario(std::string_view json) {
  // Many short runs find more than one long one.
  constexpr int kMostMoves = 300;
  if (!is_utf8(json)) return;
  unless_input_error([&] {
    const auto text = std::make_shared<const std::string>(json);
    World world(decode_scenario(text, *text));
    Trace trace(true);
    Millis latest = 0;
    for (int move = 0; move < kMostMoves && world.advance(trace); ++move) {
      require(std::exchange(latest, world.now()) <= world.now(), "time does not run backwards");
    }
    JsonWriter out;
    out.object([&] {
      write_report(out.key("report"), world, trace, true);
      write_view(out.key("view"), world);
    });
    require(Json::accept(out.take()), "the report and the view are JSON");
  });
}

// One request a line, all to the same engine.
void protocol(std::string_view requests) {
  if (!is_utf8(requests) || asks_for_thousands_of_pods(requests)) return;
  Engine engine;
  for (const std::string_view request : split(requests, "\n")) {
    const std::string text = engine.request(std::string(request));
    const Json reply = Json::parse(text);
    require(reply.size() == 1 && (reply.contains("result") || reply.contains("error")),
            "a reply is a result or an error");
    require(!reply.contains("error") || !reply["error"].contains("internal"), text.c_str());
  }
}

}  // namespace schedscope::fuzz
