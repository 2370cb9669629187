#include "manifest/tolerations.h"

#include "manifest/names.h"

namespace schedscope {
namespace {

// Only a cluster with the gate on can have stored a Gt or an Lt, so a dump's is honoured.
void check_comparisons_are_on(const Field& op) {
  if (op.behaviour().numeric_tolerations) return;
  const Document& document = op.document();
  if (!op.behaviour().server_knows_gated_fields || !(document.from_cluster || document.is_copy))
    op.fail(Reason("Toleration.ComparisonsAreOff").with("operator", op.text()));
  if (!document.is_copy) op.warn(Reason("Toleration.GateTakenAsOn").with("operator", op.text()));
}

void decode_value_test(const Field& item, Toleration& toleration) {
  const Field op = item["operator"];
  const Field value = item["value"];
  if (op.text() == "Exists") {
    if (!value.text().empty()) value.refuse("Toleration.ExistsWithValue");
    return;
  }
  toleration.comparison =
      static_cast<Toleration::Comparison>(op.choice({"Equal", "Gt", "Lt", "Exists"}));
  toleration.value = value.symbol();
  if (toleration.key.empty()) op.refuse("Toleration.NoKey");
  if (!toleration.is_numeric()) {
    check_label_value(value.text(), value);
    return;
  }
  check_comparisons_are_on(op);
  if (!plain_decimal(value.text()))
    value.refuse(Reason("Toleration.NotANumber").with("operator", op.text()));
}

}  // namespace

std::vector<Toleration> decode_tolerations(const Field& list) {
  std::vector<Toleration> tolerations;
  for (const Field& item : list.items()) {
    item.only("key operator value effect tolerationSeconds");
    Toleration toleration{.key = item["key"].symbol()};
    if (!toleration.key.empty()) check_qualified_name(toleration.key.view(), item["key"]);
    decode_value_test(item, toleration);
    if (!item["effect"].text().empty()) {
      toleration.effect = static_cast<TaintEffect>(
          item["effect"].choice({"NoSchedule", "PreferNoSchedule", "NoExecute"}));
    }
    if (const Field seconds = item["tolerationSeconds"]) {
      toleration.seconds = seconds.integer();
      if (toleration.effect != TaintEffect::NoExecute) {
        seconds.refuse("Toleration.SecondsWithoutNoExecute");
      }
    }
    tolerations.push_back(toleration);
  }
  return tolerations;
}

}  // namespace schedscope
