#include "apiserver/spec_cache.h"

#include <nlohmann/json.hpp>

#include "admission/plugins.h"
#include "apiserver/intake.h"
#include "manifest/tolerations.h"

namespace schedscope {
namespace {

// Changes whenever an object does that a first stage reads, since versions only grow.
std::uint64_t admission_version(AdmissionChain chain, const ObjectStore& objects) {
  std::uint64_t sum = 0;
  for (const AdmissionPlugin& plugin : chain) {
    if (plugin.admit && !plugin.reads.empty()) sum += objects.version_of(plugin.reads);
  }
  return sum;
}

// All else that the admitted spec depends on.
std::string key_of_spec(const AdmissionRequest& request, std::string_view spec_json) {
  const Document& document = request.root.document();
  const char origin = document.from_cluster ? '-' : document.is_copy ? '=' : '+';
  std::string key = cat(request.metadata.ns, origin, spec_json);
  if (spec_json.find("LabelKeys") != std::string_view::npos) {
    for (const auto& [label, value] : request.metadata.labels) key += cat(',', label, '=', value);
  }
  return key;
}

std::vector<Toleration> decode_default_tolerations(const Document& model) {
  Json list = parse_json(kDefaultTolerations);
  Document document{list, model.behaviour, model.warnings};
  return decode_tolerations(Field(document));
}

std::shared_ptr<PodSpec> admit_and_decode(AdmissionChain chain, const KindRules& rules,
                                          const AdmissionRequest& request) {
  const Field spec = request.root.ensure("spec");
  if (spec.document().from_cluster || spec["tolerations"] || spec["runtimeClassName"]) {
    default_and_admit(chain, rules, request);
    return decode_prepared_spec(spec, request.metadata.ns);
  }
  // Most pods have only the default tolerations, which are a fifth of the work if they go through
  // the tree. So these are added ready-made.
  static const std::vector<Toleration> defaults = decode_default_tolerations(spec.document());
  spec.json().erase("tolerations");
  default_and_admit(chain, rules, request, kDefaultTolerationSeconds);
  auto decoded = decode_prepared_spec(spec, request.metadata.ns);
  decoded->tolerations = defaults;
  decoded->source.pop_back();
  decoded->source = cat(decoded->source, R"(,"tolerations":)", kDefaultTolerations, '}');
  return decoded;
}

}  // namespace

std::shared_ptr<const PodSpec> SpecCache::admit(AdmissionChain chain, const KindRules& rules,
                                                const AdmissionRequest& request,
                                                std::string_view spec_json) {
  constexpr std::size_t kMostSpecs = 1024;
  const std::uint64_t version = admission_version(chain, request.objects);
  if (std::exchange(admission_version_, version) != version || specs_.size() > kMostSpecs)
    specs_.clear();
  Document& document = request.root.document();
  AdmittedSpec& cached = specs_[key_of_spec(request, spec_json)];
  if (cached.spec) {
    for (const Remark& remark : cached.remarks) {
      document.warnings.add(document.subject, remark.warning());
      document.remarks.push_back(remark);
    }
    return cached.spec;
  }
  if (!spec_json.empty()) request.root.json()["spec"] = parse_json(spec_json);
  const auto earlier_remarks = std::ssize(document.remarks);
  if (is_written_by_hand(document)) validate(rules, request.root);
  cached.spec = admit_and_decode(chain, rules, request);
  cached.remarks.assign(document.remarks.begin() + earlier_remarks, document.remarks.end());
  return cached.spec;
}

void SpecCache::ignore_changes(AdmissionChain chain, const ObjectStore& objects) {
  admission_version_ = admission_version(chain, objects);
}

}  // namespace schedscope
