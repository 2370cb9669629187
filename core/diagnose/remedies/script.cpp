#include "diagnose/remedies/script.h"

#include "diagnose/remedies/readmission.h"
#include "diagnose/shell.h"
#include "manifest/json_slices.h"

namespace schedscope {
namespace {

std::string backup_file(std::string_view kind, std::string_view name, std::string_view age) {
  return cat("\"$backup\"/", shell_word(cat(age, '-', lower_case(kind), '-', name, ".json")));
}

std::string file_to_create(const ObjectCopy& copy) {
  return backup_file(copy.kind, copy.name, copy.change.is_null() ? "old" : "new");
}

// By itself, kubectl cannot apply a strategic patch to a field that is newer than it is. Without
// lists, a merge patch means the same.
std::string_view local_patch_type(const Json& patch) {
  if (patch.is_array()) return " --type json";
  const std::string text = json_text(patch);
  const bool is_new = text.find(R"("schedulingGroup":)") != std::string::npos;
  return is_new && text.find('[') == std::string::npos ? " --type merge" : "";
}

std::string local_patch(std::string_view file, const Json& patch) {
  return cat("kubectl patch --local -f ", file, " -o json", local_patch_type(patch), " -p ",
             shell_word(json_text(patch)));
}

}  // namespace

ObjectCopy copy_of(const Pod& pod, Json change) {
  return {"pod",
          pod.ns,
          pod.name(),
          patch_for_copy(pod),
          std::move(change),
          pod.is_assigned() ? "" : "/spec/nodeName"};
}

void ShellScript::save(std::string_view kind, Symbol ns, std::string_view name, const Json& reset) {
  checks_.push_back(cat("kubectl get ", kubectl_target(kind, ns, name), " -o json",
                        reset.is_null() ? "" : cat(" | ", local_patch("-", reset)), " > ",
                        backup_file(kind, name, "old")));
}

void ShellScript::check(const ObjectCopy& copy) {
  save(copy.kind, copy.ns, copy.name, copy.reset);
  if (!copy.change.is_null()) {
    checks_.push_back(cat(local_patch(backup_file(copy.kind, copy.name, "old"), copy.change), " > ",
                          file_to_create(copy)));
  }
  Json edits = Json::array();
  if (!copy.still_unset.empty())
    edits.push_back({{"op", "test"}, {"path", copy.still_unset}, {"value", nullptr}});
  // Under its own name, the answer would only be that it exists.
  edits.push_back({{"op", "replace"}, {"path", "/metadata/name"}, {"value", "dry-run"}});
  checks_.push_back(
      cat(local_patch(file_to_create(copy), edits), " | kubectl create --dry-run=server -f -"));
}

void ShellScript::replace(const ObjectCopy& copy) {
  check(copy);
  act(cat("kubectl replace --force -f ", file_to_create(copy)));
}

void ShellScript::append(const ShellScript& other) {
  std::ranges::copy(other.checks_, std::back_inserter(checks_));
  std::ranges::copy(other.acts_, std::back_inserter(acts_));
}

std::string ShellScript::text() const {
  std::vector<std::string> lines;
  if (has_checks()) {
    // A new folder each time, so that a second run cannot overwrite what the first one saved.
    lines.emplace_back("backup=$(mktemp -d backup.XXXXXX)");
    std::ranges::copy(checks_, std::back_inserter(lines));
    lines.emplace_back("echo \"Saved in $backup\"");
  }
  std::ranges::copy(acts_, std::back_inserter(lines));
  return join(lines, " &&\n");
}

std::string patching_command(std::string_view target, const Json& patch) {
  return cat("kubectl patch ", target, " -p ", shell_word(json_text(patch)));
}

}  // namespace schedscope
