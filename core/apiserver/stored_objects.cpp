#include "apiserver/stored_objects.h"

#include <nlohmann/json.hpp>

#include "api/pod.h"

namespace schedscope {
namespace {

// Takes the field at `path` out of the manifest, or what holds it if it is missing, and returns the
// place of what went. Returns nothing if the object cannot do without it.
FieldPath leave_out(Json& manifest, FieldPath path) {
  std::vector<Json*> holders{&manifest};
  for (const auto& step : path) {
    Json& holder = *holders.back();
    const auto* key = std::get_if<std::string>(&step);
    if (key ? !holder.contains(*key)
            : !holder.is_array() || std::get<std::size_t>(step) >= holder.size())
      break;
    holders.push_back(key ? &holder[*key] : &holder[std::get<std::size_t>(step)]);
  }
  std::size_t depth = holders.size() - 1;
  // A toleration or an affinity term would mean something else without one of its parts, so a
  // list's item goes whole, unless it has a name, as a container does.
  for (std::size_t outer = 1; outer < depth; ++outer) {
    if (holders[outer - 1]->is_array() && !holders[outer]->contains("name")) depth = outer;
  }
  path.resize(depth);
  if (depth == 0 || has_word("apiVersion kind metadata spec", path_text(path))) return {};
  if (const auto* key = std::get_if<std::string>(&path.back())) {
    holders[depth - 1]->erase(*key);
  } else {
    holders[depth - 1]->erase(std::get<std::size_t>(path.back()));
  }
  return path;
}

void note_unread(const Object& object, const std::vector<Remark>& remarks, ObjectStore& objects) {
  const Pod* pod = as<Pod>(&object);
  for (const Remark& remark : remarks) {
    const bool is_unknown = remark.kind == Remark::Kind::UnknownField;
    if (!is_unknown && remark.kind != Remark::Kind::NotUnderstood) continue;
    const std::string place = path_text(remark.path);
    if (place.starts_with("metadata") || place.find("preferredDuring") != std::string::npos)
      continue;
    // A newer cluster may give such a field to every pod that it has placed.
    if (is_unknown && pod && pod->is_assigned() && remark.path.size() <= 2) continue;
    // A kind that could not be read at all is stored as "Kind.group".
    const Symbol kind(split(object.kind.view(), ".").front());
    objects.add_unread({kind, Symbol(object.key), Symbol(place), is_unknown});
  }
}

}  // namespace

bool Salvage::leave_out_cause(const InputError& refusal, std::string_view& manifest) {
  constexpr std::size_t kMostLeftOut = 100;
  if (!std::exchange(is_allowed, false) || is_unreadable) return false;
  Json json = parse_json(manifest);
  FieldPath place = leave_out(json, refusal.path());
  is_unreadable = place.empty() || left_out_.size() == kMostLeftOut;
  if (is_unreadable) {
    left_out_.clear();
    place.clear();
  }
  Reason why = place == refusal.path()
                   ? Reason("Stored.FieldLeftOut").with("refusal", refusal.cause())
                   : Reason("Stored.HolderLeftOut")
                         .with("part", path_text(refusal.path()))
                         .with("refusal", refusal.cause());
  left_out_.push_back({Remark::Kind::NotUnderstood, std::move(place), std::move(why)});
  manifest = rest_ = json_text(json);
  return true;
}

void Salvage::report(const Object& object, const Document& document, ObjectStore& objects) const {
  for (const Remark& remark : left_out_) document.warnings.add(document.subject, remark.warning());
  note_unread(object, left_out_, objects);
  note_unread(object, document.remarks, objects);
}

void refuse_new_faults(const std::vector<Remark>& remarks, const std::vector<Remark>& former) {
  for (const Remark& remark : remarks) {
    if (remark.is_fault() && std::ranges::count(former, remark.what, &Remark::what) == 0)
      throw InputError(remark.what, remark.path);
  }
}

}  // namespace schedscope
