// Tolerations, and the taints that they answer.

#include "evidence/evidence.h"
#include "evidence/ideas.h"

namespace schedscope {
namespace {

bool minds_taints(const Examination& exam) {
  return exam.filters("TaintToleration") || exam.scores("TaintToleration");
}

// With the time as kubectl describe gives it.
std::string toleration_text(const Toleration& toleration) {
  if (!toleration.seconds) return toleration.text();
  return cat(toleration.text(), " for ", *toleration.seconds, 's');
}

// By the admission plugin DefaultTolerationSeconds.
bool is_given_to_every_pod(const Toleration& toleration) {
  constexpr std::int64_t kFiveMinutes = 300;
  return (toleration.key == kNotReadyTaint || toleration.key == kUnreachableTaint) &&
         !toleration.value && toleration.seconds == kFiveMinutes;
}

// The first that covers it, or null.
const Toleration* answer_to(const Taint& taint, const Pod& pod) {
  for (const Toleration& toleration : pod.spec->tolerations) {
    if (toleration.covers(taint)) return &toleration;
  }
  return nullptr;
}

bool answers_any_taint(const Toleration& toleration, const Examination& exam) {
  for (const NodeInfo* node : exam.shown()) {
    for (const Taint& taint : node->node->taints) {
      if (answer_to(taint, exam.pod()) == &toleration) return true;
    }
  }
  return false;
}

}  // namespace

bool mirrors_cordon(const Node& node, const Taint& taint) {
  return node.unschedulable && taint == Taint{kUnschedulableTaint, {}, TaintEffect::NoSchedule};
}

bool taints_only_repeat_cordon(const Examination& exam, const Node& node) {
  if (!node.unschedulable || !exam.filters("NodeUnschedulable")) return false;
  return std::ranges::all_of(node.taints, [&](const Taint& taint) {
    return mirrors_cordon(node, taint) ||
           !first_barring_taint({&taint, 1}, exam.pod().spec->tolerations);
  });
}

void write_tolerations(JsonWriter& out, const Examination& exam) {
  out.key("tolerations").array(exam.pod().spec->tolerations, [&](const Toleration& each) {
    if (minds_taints(exam) && (!is_given_to_every_pod(each) || answers_any_taint(each, exam)))
      out.value(toleration_text(each));
  });
}

void write_taint_answers(JsonWriter& out, const Examination& exam, const NodeInfo& node) {
  if (node.node->taints.empty() || !minds_taints(exam)) return;
  out.key("toleratedBy").array(node.node->taints, [&](const Taint& taint) {
    const Toleration* answer = answer_to(taint, exam.pod());
    out.value(answer ? toleration_text(*answer) : "");
  });
  if (std::ranges::none_of(exam.pod().spec->tolerations, &Toleration::is_numeric)) return;
  out.key("comparisons").objects(node.node->taints, [&](const Taint& taint) {
    const Toleration* answer = answer_to(taint, exam.pod());
    const Toleration* judge = answer ? answer : range_for(taint, exam.pod().spec->tolerations);
    if (!judge || !judge->is_numeric()) return;
    out.field("operator", judge->comparison == Toleration::Comparison::Gt ? "Gt" : "Lt");
    out.field("bound", *judge->value);
    out.field_if("notANumber", !plain_decimal(taint.value.view()));
  });
}

}  // namespace schedscope
