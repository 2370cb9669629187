#include "wire/request.h"

namespace schedscope {

Request::Request(std::string text, Session& session)
    : session_(session), text_(std::make_shared<const std::string>(std::move(text))) {
  for (const JsonMember& member : json_members(*text_)) {
    if (member.key == "scenario") {
      scenario_text_ = member.value;
    } else {
      json_[std::string(member.key)] = parse_json(member.value);
    }
  }
}

std::shared_ptr<const Scenario> Request::scenario() const {
  return decode_scenario(text_, scenario_text_, {}, session_.host.get());
}

std::string Request::run_name() const { return std::string(arguments_["run"].required().text()); }

Timeline& Request::run() const {
  const auto found = session_.runs.find(run_name());
  if (found == session_.runs.end()) arguments_["run"].fail(Reason("Request.NoSuchRun"));
  return *found->second;
}

std::size_t Request::frame() const {
  const auto last = static_cast<std::int32_t>(run().frames().size()) - 1;
  return arguments_["frame"].required().int32(0, 0, last);
}

std::vector<const Object*> Request::objects() const {
  const ObjectStore& store = world().objects();
  const Field ns = arguments_["namespace"];
  const Field name = arguments_["name"];
  std::vector<const Object*> found;
  for (const Symbol kind :
       arguments_["kind"] ? std::vector{arguments_["kind"].symbol()} : store.kinds()) {
    for (const auto& [key, object] : store.all(kind)) {
      if ((!ns || object->ns == ns.text()) && (!name || object->name() == name.text()))
        found.push_back(object.get());
    }
  }
  return found;
}

std::vector<SupposedPod> Request::supposition() const {
  std::vector<SupposedPod> pods;
  for (const Field& item : arguments_["suppose"].items())
    pods.push_back({std::string(item["pod"].required().text()), item["node"].required().symbol()});
  return pods;
}

}  // namespace schedscope
