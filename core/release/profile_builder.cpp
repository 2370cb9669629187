#include "release/profile_builder.h"

#include "base/parts.h"
#include "fast/fast_paths.h"
#include "release/pod_signature.h"

namespace schedscope {
namespace {

constexpr std::array<std::string_view, 4> kRemovedPlugins{"AzureDiskLimits", "CinderLimits",
                                                          "EBSLimits", "GCEPDLimits"};

struct Enabled {
  Symbol name;
  Score weight = 0;
  Field place;
};

// The `enabled` and `disabled` lists of one extension point.
struct PointChanges {
  std::vector<Enabled> enabled;
  std::vector<Symbol> disabled;

  explicit PointChanges(const Field& lists) {
    lists.only("enabled disabled");
    for (const Field& item : lists["enabled"].items()) {
      item.only("name weight");
      enabled.push_back({item["name"].required().symbol(), item["weight"].int32(), item["name"]});
    }
    for (const Field& item : lists["disabled"].items()) {
      disabled.push_back(item.only("name weight")["name"].symbol());
    }
  }

  bool disables(Symbol name) const {
    return std::ranges::any_of(disabled, [&](Symbol each) { return each == name || each == "*"; });
  }
};

// Those that the release has, in the order of Point.
std::vector<std::string_view> point_names(const Behaviour& behaviour) {
  std::vector<std::string_view> names(kPointNames.begin(), kPointNames.end());
  if (!behaviour.knows_pod_groups) return names;
  names.insert(names.end(), kGroupPointNames.begin(), kGroupPointNames.end());
  if (!behaviour.pod_groups_are_beta && !behaviour.group_preemption_places_once) names.pop_back();
  return names;
}

class ProfileBuilder {
 public:
  ProfileBuilder(const Field& entry, std::span<const PluginKind> registry)
      : entry_(entry), registry_(registry) {}

  Profile build() {
    const std::vector<std::string_view> points = point_names(entry_.behaviour());
    const Field plugins = entry_["plugins"].only(cat("multiPoint ", join(points, " ")));
    read_arguments();
    const std::vector<Enabled> everywhere =
        merge_with_defaults(PointChanges(plugins["multiPoint"]));
    for (const Enabled& each : everywhere) instantiate(each);
    for (std::size_t point = 0; point < points.size(); ++point) {
      fill_point(static_cast<Point>(point), points[point], PointChanges(plugins[points[point]]),
                 everywhere);
    }
    // The embed traces every cycle, so it would never use them.
    if (kParts.speed_ups) profile_.fast_paths = make_fast_paths(profile_);
    if (const std::size_t sorters = profile_.at(Point::QueueSort).size(); sorters != 1) {
      plugins.fail(Reason("Profile.NotOneQueueSort").with("count", sorters));
    }
    if (profile_.at(Point::Bind).empty()) plugins.fail("Profile.NoBindPlugin");
    profile_.register_events(entry_.behaviour());
    add_pod_signer(profile_, arguments_, entry_.behaviour());
    return std::move(profile_);
  }

 private:
  const PluginKind* find_kind(Symbol name) const {
    const auto found = std::ranges::find(registry_, name, &PluginKind::name);
    return found == registry_.end() ? nullptr : &*found;
  }

  // Arguments are checked even for a plugin that ends up disabled.
  void read_arguments() {
    for (const Field& item : entry_["pluginConfig"].items()) {
      const Symbol name = item.only("name args")["name"].symbol();
      const Field args = item["args"];
      if (!arguments_.try_emplace(name, args).second) {
        item["name"].fail(Reason("Profile.RepeatedPluginConfig").with("plugin", name));
      }
      if (std::ranges::count(kRemovedPlugins, name.view()) > 0) {
        item["name"].fail(Reason("Profile.RemovedPlugin").with("plugin", name));
      }
      const PluginKind* kind = find_kind(name);
      if (!kind) {
        item["name"].warn(Reason("Profile.ArgsOfUnknownPlugin").with("plugin", name));
        continue;
      }
      args["kind"].choice({cat(name, "Args")});
      kind->make(args);
    }
  }

  // A default plugin that is enabled again keeps its place, with the new weight.
  std::vector<Enabled> merge_with_defaults(PointChanges changes) const {
    std::vector<Enabled> merged;
    for (const PluginKind& kind : registry_) {
      if (!kind.on_by_default || changes.disables(kind.name)) continue;
      const auto again = std::ranges::find(changes.enabled, kind.name, &Enabled::name);
      if (again == changes.enabled.end()) {
        merged.push_back({kind.name, kind.weight, entry_});
      } else {
        merged.push_back(*again);
        changes.enabled.erase(again);
      }
    }
    merged.insert(merged.end(), changes.enabled.begin(), changes.enabled.end());
    return merged;
  }

  PluginIndex instantiate(const Enabled& wanted) {
    if (const auto index = profile_.find(wanted.name)) return *index;
    const PluginKind* kind = find_kind(wanted.name);
    if (!kind) {
      std::vector<std::string_view> known;
      for (const PluginKind& each : registry_) known.push_back(each.name.view());
      wanted.place.fail(Reason("Profile.UnknownPlugin")
                            .with("plugin", wanted.name)
                            .with("suggestion", did_you_mean(wanted.name.view(), known))
                            .with("known", known));
    }
    if (profile_.plugins.size() == kMostPlugins) {
      wanted.place.fail(Reason("Profile.TooManyPlugins").with("limit", kMostPlugins));
    }
    const auto args = arguments_.find(wanted.name);
    profile_.plugins.push_back(
        kind->make(args == arguments_.end() ? entry_["args"] : args->second));
    profile_.weights.push_back(0);
    profile_.placement_weights.push_back(0);
    return static_cast<PluginIndex>(profile_.plugins.size() - 1);
  }

  // First the point's own entries that repeat a multiPoint plugin, then multiPoint's, then the
  // rest.
  void fill_point(Point point, std::string_view point_name, const PointChanges& changes,
                  const std::vector<Enabled>& everywhere) {
    std::vector<Enabled> inherited;
    std::ranges::copy_if(everywhere, std::back_inserter(inherited), [&](const Enabled& each) {
      return profile_.plugin(instantiate(each)).implements(point) && !changes.disables(each.name);
    });
    std::vector<Enabled> order;
    std::vector<Enabled> added;
    for (const Enabled& own : changes.enabled) {
      const auto repeats =
          std::erase_if(inherited, [&](const Enabled& each) { return each.name == own.name; });
      (repeats > 0 ? order : added).push_back(own);
    }
    order.insert(order.end(), inherited.begin(), inherited.end());
    order.insert(order.end(), added.begin(), added.end());

    auto& running = profile_.points.at(static_cast<std::size_t>(point));
    for (const Enabled& each : order) {
      const PluginIndex index = instantiate(each);
      if (!profile_.plugin(index).implements(point)) {
        each.place.fail(Reason("Profile.WrongExtensionPoint")
                            .with("plugin", each.name)
                            .with("point", point_name));
      }
      if (std::ranges::count(running, index) > 0) {
        each.place.fail(
            Reason("Profile.RepeatedPlugin").with("plugin", each.name).with("point", point_name));
      }
      running.push_back(index);
      if (point != Point::Score && point != Point::PlacementScore) continue;
      if (each.weight < 0) each.place.fail("Profile.NegativeWeight");
      auto& weights = point == Point::Score ? profile_.weights : profile_.placement_weights;
      weights[index] = std::max<Score>(each.weight, 1);
    }
  }

  Field entry_;
  std::span<const PluginKind> registry_;
  std::map<Symbol, Field> arguments_;
  Profile profile_;
};

}  // namespace

Profile build_profile(const Field& entry, std::span<const PluginKind> registry) {
  return ProfileBuilder(entry, registry).build();
}

Profile with_only_built_in_plugins(const Profile& profile, const Behaviour& behaviour) {
  Profile reduced;
  for (const auto& plugin : profile.plugins) reduced.plugins.push_back(plugin);
  const std::vector<PluginKind> built_in = built_in_plugins(behaviour);
  for (std::size_t point = 0; point < kPointNames.size(); ++point) {
    for (const PluginIndex index : profile.points.at(point)) {
      if (std::ranges::count(built_in, profile.plugin(index).name(), &PluginKind::name) > 0)
        reduced.points.at(point).push_back(index);
    }
  }
  return reduced;
}

}  // namespace schedscope
