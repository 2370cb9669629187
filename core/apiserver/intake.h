#pragma once

// The stages that turn a manifest into an object, in their order. A create and an update share
// them.

#include "api/pod.h"
#include "apiserver/field_rules.h"
#include "apiserver/kinds.h"

namespace schedscope {

// Edits the manifest: the kind's defaults, then each plugin's `admit`, but for the one `skipped`.
void default_and_admit(AdmissionChain chain, const KindRules& rules,
                       const AdmissionRequest& request, std::string_view skipped = {});
void validate(const KindRules& rules, const Field& root, const Former& former = {});
std::shared_ptr<PodSpec> decode_prepared_spec(const Field& spec, Symbol ns);
// Uses up the JSON under `root`. `spec` is for a pod.
std::shared_ptr<Object> build_object(const Field& root, const KindRules& rules, Object metadata,
                                     std::shared_ptr<const PodSpec> spec);
// Each plugin's `validate`. Nothing refuses the object after this.
void admit_finally(AdmissionChain chain, const FinalRequest& request);

// Only that needs validation: what a controller makes, it copies from an object that has had it.
inline bool is_written_by_hand(const Document& document) {
  return !document.from_cluster && !document.is_copy;
}

// Runs `work`, and names `subject` ("Pod default/web") in any InputError that it throws.
template <class Work>
decltype(auto) about(const std::string& subject, const Work& work) {
  try {
    return work();
  } catch (InputError& error) {
    error.set_subject(subject);
    throw;
  }
}

}  // namespace schedscope
