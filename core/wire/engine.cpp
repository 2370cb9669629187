#include "wire/engine.h"

#include "base/json_writer.h"
#include "wire/request.h"

namespace schedscope {
namespace {

// With `internal`, the fault is the engine's and not the input's.
std::string error_reply(const Catalogue& catalogue, const Reason& reason, const FieldPath& path,
                        bool internal) {
  JsonWriter out(catalogue);
  out.object([&] {
    out.key("error").object([&] {
      out.reason_field("message", reason);
      if (reason.is("About.Object")) {
        out.field("subject", reason["subject"]);
        out.reason_field("what", reason.find("what")->parts.front());
      }
      out.key("path").array(path, [&](const auto& step) {
        std::visit([&](const auto& part) { out.value(part); }, step);
      });
      out.field_if("internal", internal);
    });
  });
  return out.take();
}

}  // namespace

Engine::Engine()
    : Engine({run_operations(), trace_operations(), kubectl_operations(), large_run_operations(),
              diagnosis_operations(), reconstruction_operations(), sizing_operations(),
              message_operations(), upgrade_operations()}) {}

Engine::Engine(std::initializer_list<Operations> groups)
    : groups_(groups), session_(std::make_shared<Session>()) {}

void Engine::set_plugin_host(std::shared_ptr<PluginHost> host) { session_->host = std::move(host); }

std::string Engine::request(std::string json) {
  if (std::exchange(busy_, true))
    return error_reply(session_->catalogue, Reason("Engine.CalledByPlugin"), {}, false);
  std::string reply = reply_to(std::move(json));
  busy_ = false;
  return reply;
}

std::string Engine::reply_to(std::string json) {
  const Catalogue& catalogue = session_->catalogue;
  try {
    const Request request(std::move(json), *session_);
    JsonWriter out(catalogue);
    out.object([&] { operation_for(request).answer(request, out.key("result")); });
    return out.take();
  } catch (const InputError& refusal) {
    return error_reply(catalogue, refusal.reason(), refusal.path(), false);
  } catch (const std::bad_alloc&) {
    return error_reply(catalogue, Reason("Engine.OutOfMemory"), {}, true);
  } catch (const std::exception& fault) {
    return error_reply(catalogue, Reason("Engine.BrokenInvariant").with("invariant", fault.what()),
                       {}, true);
  }
}

const Operation& Engine::operation_for(const Request& request) const {
  const std::string_view name = request["op"].required().text();
  for (const Operations group : groups_) {
    const auto found = std::ranges::find(group, name, &Operation::name);
    if (found != group.end()) return *found;
  }
  request["op"].fail(Reason("Request.NoSuchOperation").with("name", name));
}

}  // namespace schedscope
