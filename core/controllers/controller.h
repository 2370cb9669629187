#pragma once

#include <map>
#include <set>
#include <span>
#include <tuple>

#include "apiserver/api_server.h"
#include "base/agenda.h"
#include "base/state_by_type.h"

namespace schedscope {

class Controller;
class QuotaRetries;
class Scheduler;

// The keys that controllers have been asked to sync, and when. One serves them all.
class WorkQueue {
 public:
  struct Item {
    const Controller* controller = nullptr;
    std::string key;
    bool is_deadline = false;
  };

  // Of two requests for one key, the earlier stands.
  void add(const Controller& controller, const std::string& key, Millis due,
           bool is_deadline = false);
  void cancel_deadline(const Controller& controller, const std::string& key);
  // Whether anything but deadlines is left.
  bool is_busy() const { return tickets_.size() > deadlines_; }
  std::optional<Millis> next_due() const { return items_.next_due(); }
  // When the last item is due, leaving out deadlines and whatever comes after `limit`.
  Millis last_due_by(Millis limit) const;
  Item take_next();

 private:
  Agenda<Item> items_;
  std::map<std::tuple<Symbol, std::string, bool>, Agenda<Item>::Ticket> tickets_;
  std::size_t deadlines_ = 0;
};

// What a controller can reach. It lasts for one call.
struct ControllerContext {
  const Controller& self;
  Millis now;
  const Behaviour& behaviour;
  ApiServer& api;
  WorkQueue& work;
  StateByType& state;  // Shared by all controllers, and copied with the world.
  Rng& rng;
  Trace& trace;
  Warnings& warnings;
  std::span<const Controller* const> running;
  const Scheduler& scheduler;  // To make a Trial: would this pod fit on that imagined node?
  QuotaRetries& quota_retries;

  const ObjectStore& objects() const { return api.objects(); }
  // Asks for sync(key) after `delay`.
  void enqueue(const std::string& key, Millis delay = 1) const { work.add(self, key, now + delay); }
  // The same, for a far deadline that a step without `wait` should not run on to.
  void enqueue_deadline(const std::string& key, Millis delay) const {
    work.add(self, key, now + delay, true);
  }
  // The same, for work that is done in another controller's name.
  ControllerContext acting_as(const Controller& other) const;
  // Whether the scenario has the controller of that name.
  bool runs(Symbol name) const;
  // For a call to the API server. `why` is shown to people: "ReplicaSet web wants 3 pods".
  Caller because(const Reason& why) const;
  // Makes the object. A refusal goes into the trace, and is thrown on.
  ObjectRef create(std::string_view manifest, const Reason& why) const;
  // If a quota is the cause, has this sync tried again later, and says so.
  bool retry_if_over_quota(std::string_view manifest, const InputError& error) const;
  // Says in the trace that the object's status changed, which the API server does not record.
  void record_update(const Object& object, const Reason& why) const;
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

  // An informer's handlers: sees every change, and each initial object as a creation. It only takes
  // notes and enqueues.
  virtual void observe(const ControllerContext& context, const Change& change) const = 0;
  // Brings the cluster closer to what it should be. If the API server refuses something, that
  // becomes a warning.
  virtual void sync(const ControllerContext& context, const std::string& key) const = 0;
  // The run has settled for the last time. It may only warn about what is left undone.
  virtual void at_end(const ControllerContext& /*context*/) const {}

 private:
  Symbol name_;
  Symbol id_;
};

}  // namespace schedscope
