#pragma once

#include <map>
#include <set>
#include <tuple>

#include "apiserver/api_server.h"
#include "base/memory.h"

namespace schedscope {

class Controller;

// The keys that controllers have been asked to look at, and when.
class WorkQueue {
 public:
  struct Item {
    const Controller* controller = nullptr;
    std::string key;
  };

  // Of two requests for one key, the earlier stands.
  void add(const Controller& controller, const std::string& key, Millis due);
  std::optional<Millis> next_due() const;
  Item take_next();

 private:
  using Ticket = std::pair<Millis, std::uint64_t>;

  std::map<Ticket, Item> items_;
  std::map<std::pair<Symbol, std::string>, Ticket> tickets_;
  std::uint64_t added_ = 0;
};

// What a controller can reach. It lasts for one call.
struct ControllerContext {
  const Controller& self;
  Millis now;
  const Behaviour& behaviour;
  ApiServer& api;
  WorkQueue& work;
  Memory& memory;  // Shared by all controllers, and copied with the world.
  Rng& rng;
  Trace& trace;
  Warnings& warnings;

  const ObjectStore& objects() const { return api.objects(); }
  // Asks for sync(key) after `delay`.
  void wake(const std::string& key, Millis delay = 1) const { work.add(self, key, now + delay); }
  // For a call to the API server. `why` is shown to people: "ReplicaSet web wants 3 replicas".
  Caller because(std::string why) const;
};

// A part of Kubernetes other than the scheduler. It keeps no state of its own: copies of a world
// share their controllers.
class Controller {
 public:
  explicit Controller(std::string_view name, std::string_view part = {})
      : name_(name), id_(cat(name, '/', part)) {}
  virtual ~Controller() = default;

  // As a scenario's `controllers` lists it. Several may share a name, and differ in `part`.
  Symbol name() const { return name_; }
  Symbol id() const { return id_; }

  // Sees every change, and each initial object as a creation. It only notes and wakes.
  virtual void observe(const ControllerContext& context, const Change& change) const = 0;
  // Brings the cluster closer to what it should be. If the API server refuses something, that
  // becomes a warning.
  virtual void sync(const ControllerContext& context, const std::string& key) const = 0;

 private:
  Symbol name_;
  Symbol id_;
};

}  // namespace schedscope
