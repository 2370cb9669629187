#include "diagnose/owners/refusals.h"

#include <nlohmann/json.hpp>

#include "admission/resource_quota.h"
#include "api/policies.h"
#include "apiserver/intake.h"
#include "diagnose/remedies/readmission.h"
#include "diagnose/shell.h"

namespace schedscope {
namespace {

// A refusal is known by its fixed words. The name of what refuses follows `before_name`.
// messages/wordings.cpp cannot serve: of a dump, only the excerpts in kept_fields.txt get here.
struct KnownRefusal {
  std::string_view words;
  std::string_view before_name;
  std::string_view cause;
  ReasonCode account;
  std::string_view kinds;  // To look at.
};

constexpr std::string_view kWebhooks =
    "validatingwebhookconfigurations,mutatingwebhookconfigurations";

// Webhooks and policies come first, since their own text may quote any other refusal.
constexpr KnownRefusal kKnownRefusals[] = {
    {"denied the request", "webhook \"", "webhook", "Refused.WebhookDenied", kWebhooks},
    {"failed calling webhook", "webhook \"", "webhook", "Refused.WebhookDown", kWebhooks},
    {"ValidatingAdmissionPolicy '", "Policy '", "webhook", "Refused.Policy",
     "validatingadmissionpolicies"},
    {"exceeded quota: ", "quota: ", "quota", "Refused.QuotaReported", "resourcequotas"},
    {"failed quota: ", "quota: ", "quota", "Refused.QuotaReportedUnstated", "resourcequotas"},
    {"status unknown for quota: ", "quota: ", "quota", "Refused.QuotaUncounted", "resourcequotas"},
    {"insufficient quota to match", "", "quota", "Refused.QuotaScope", "resourcequotas"},
    {"violates PodSecurity", "Security \"", "pod-security", "Refused.PodSecurity", ""},
    {"security context constraint", "", "pod-security", "Refused.SecurityContextConstraints", ""},
    {"serviceaccount \"", "account \"", "service-account", "Refused.ServiceAccount",
     "serviceaccounts"},
    {"no PriorityClass with name", "name ", "priority-class", "Refused.NoPriorityClass",
     "priorityclasses"},
    {"RuntimeClass \"", "Class \"", "runtime-class", "Refused.NoRuntimeClass", "runtimeclasses"},
    {" usage per ", "", "limit-range", "Refused.LimitRangeReported", "limitranges"},
    {" ratio per ", "", "limit-range", "Refused.LimitRangeReported", "limitranges"},
};

const KnownRefusal* known_refusal_in(std::string_view message) {
  const auto* found = std::ranges::find_if(kKnownRefusals, [&](const KnownRefusal& known) {
    return message.find(known.words) != std::string_view::npos;
  });
  return found == std::end(kKnownRefusals) ? nullptr : found;
}

// Empty if `message` lacks `before`.
std::string_view word_after(std::string_view message, std::string_view before,
                            std::string_view ends) {
  const std::size_t at = message.find(before);
  if (at == std::string_view::npos) return {};
  message.remove_prefix(at + before.size());
  return message.substr(0, message.find_first_of(ends));
}

// What the cluster says that one pod, or its claim, asked of the item.
Quantity reported_request(std::string_view message, const Object& quota, Symbol item) {
  if (word_after(message, "exceeded quota: ", ",") != quota.name()) return {};
  const std::string amounts = cat(',', word_after(message, "requested: ", " "));
  return Quantity::parse(word_after(amounts, cat(',', item, '='), ",")).value_or(Quantity());
}

Refusal refusal_by_admission(const Reason& cause, Symbol ns) {
  const auto listing = [&](const char* kinds) {
    return cat("kubectl describe ", kinds, " -n ", shell_word(ns.view()));
  };
  if (cause.is("Priority.NoSuchClass"))
    return {"priority-class", Reason("Refused.NoPriorityClass").with("name", cause["name"])};
  if (cause.is("RuntimeClass.NotFound"))
    return {"runtime-class", Reason("Refused.NoRuntimeClass").with("name", cause["name"])};
  if (cause.code().starts_with("LimitRanger."))
    return {"limit-range",
            Reason("Refused.ByLimitRange").with("refusal", cause),
            {listing("limitranges")}};
  // A template with that fault is never stored, so the limit is a default.
  if (cause.is("Resources.RequestAboveLimit")) {
    return {"limit-range",
            Reason("Refused.DefaultLimitTooLow")
                .with("request", cause["request"])
                .with("limit", cause["limit"]),
            {listing("limitranges")}};
  }
  return {"invalid", Reason("Refused.Invalid").with("refusal", cause)};
}

Refusal refusal_by_quota(const std::vector<QuotaShortfall>& shortfalls) {
  // Those that stop the very next pod, if any does.
  const bool admits_one = std::ranges::all_of(shortfalls, &QuotaShortfall::admits_one);
  std::vector<Reason> sentences;
  for (const QuotaShortfall& each : shortfalls) {
    if (each.admits_one != admits_one) continue;
    sentences.push_back(Reason("Refused.QuotaFull")
                            .with("quota", each.quota->name())
                            .with("item", each.item)
                            .with("used", each.used)
                            .with("hard", each.hard)
                            .with("each", each.each));
  }
  return {"quota", join_reasons(sentences, "List.Sentences")};
}

}  // namespace

Json pod_spec_of(const Workload& workload) {
  return json_at(parse_json(*workload.source), {"spec", "template", "spec"});
}

PodRef next_pod_of(const Workload& workload, const World& world) {
  auto pod = std::make_shared<Pod>();
  pod->kind = Pod::kKind;
  pod->api_version = Symbol("v1");
  pod->ns = workload.ns;
  pod->key = workload.key;
  Json spec = after_admission(pod_spec_of(workload), *pod, world);
  Warnings ignored;
  Document document{spec, world.scenario().behaviour, ignored};
  document.is_copy = true;
  document.from_cluster = true;
  pod->spec = decode_prepared_spec(Field(document), pod->ns);
  return pod;
}

std::string reported_refusal(const Workload& workload, const LoadedCluster& cluster) {
  const ReportedEvent* event =
      cluster.surroundings().reports.latest_event(workload, "FailedCreate");
  if (event && known_refusal_in(event->message)) return event->message;
  const std::string_view conditions =
      json_member(json_member(*workload.source, "status"), "conditions");
  if (!conditions.starts_with('[') || cluster.is_run()) return {};
  for (const std::string_view condition : json_elements(conditions)) {
    std::string message = text_at(condition, {"message"});
    if (text_at(condition, {"type"}) == "ReplicaFailure" &&
        text_at(condition, {"status"}) == "True" && known_refusal_in(message))
      return message;
  }
  return {};
}

std::optional<Refusal> worked_out_refusal(const Shortage& shortage, const World& world) {
  const Workload& maker = shortage.maker;
  if (const auto home = world.objects().find<Namespace>(maker.ns.view());
      home && home->is_terminating())
    return Refusal{"namespace", Reason("Refused.NamespaceLeaves").with("namespace", maker.ns)};
  PodRef next;
  try {
    next = next_pod_of(maker, world);
  } catch (const InputError& error) {
    return refusal_by_admission(error.cause(), maker.ns);
  }
  if (const auto refusal = quota_refusal(*next, nullptr, world.objects());
      refusal && !refusal->unstated.empty()) {
    std::vector<Reason> items;
    for (const auto& [resource, containers] : refusal->unstated)
      items.push_back(
          Reason("Refused.UnstatedItem").with("item", resource).with("containers", containers));
    return Refusal{
        "quota",
        Reason("Refused.QuotaUnstated").with("quota", refusal->quota->name()).with("items", items)};
  }
  const auto shortfalls = quota_shortfalls(shortage, *next, world.objects());
  // A quota with room for some is the cause only if the cluster reports no other.
  const KnownRefusal* reported = known_refusal_in(shortage.reported);
  if (shortfalls.empty() || (reported && reported->cause != "quota" &&
                             std::ranges::all_of(shortfalls, &QuotaShortfall::admits_one)))
    return std::nullopt;
  return refusal_by_quota(shortfalls);
}

std::optional<Refusal> refusal_as_reported(const Shortage& shortage, const ObjectStore& objects) {
  const KnownRefusal* known = known_refusal_in(shortage.reported);
  if (!known) return std::nullopt;
  const Symbol ns = shortage.maker.ns;
  const std::string_view name = word_after(shortage.reported, known->before_name, "\"', \n");
  const std::string_view plain = known->cause == "quota" ? name.substr(0, name.find(':')) : name;
  const std::string in_namespace = cat(" -n ", shell_word(ns.view()));
  // What is modelled, and is in the input, has let the pod pass.
  const bool has_passed =
      (known->words == "exceeded quota: " && objects.find<ResourceQuota>(ns, plain)) ||
      (known->cause == "priority-class" && objects.find<PriorityClass>(plain)) ||
      (known->cause == "runtime-class" && objects.find<RuntimeClass>(plain));
  if (has_passed) return Refusal{"retry", Reason("Refused.NoLonger")};
  Refusal refusal{known->cause, Reason(known->account).with("name", plain)};
  if (known->cause == "service-account" && !name.starts_with('-')) {
    refusal.commands = {cat("kubectl create serviceaccount ", shell_word(name), in_namespace)};
  } else if (!known->kinds.empty()) {
    const bool is_namespaced = known->cause == "quota" || known->cause == "limit-range";
    refusal.commands = {
        cat("kubectl get ", known->kinds, is_namespaced ? cat(in_namespace, " -o yaml") : "")};
  }
  return refusal;
}

std::vector<QuotaShortfall> quota_shortfalls(const Shortage& shortage, const Pod& next,
                                             const ObjectStore& objects) {
  std::vector<QuotaShortfall> found;
  for (const auto& quota : quotas_in(next.ns, objects)) {
    const std::vector<Quantity> written = quota_usage(&next, *quota, objects);
    const std::vector<Quantity> seen = quota_usage(shortage.sibling.get(), *quota, objects);
    for (std::size_t i = 0; i < quota->items.size(); ++i) {
      const ResourceQuota::Item& item = quota->items[i];
      const Quantity each =
          std::max({written[i], seen[i], reported_request(shortage.reported, *quota, item.name)});
      Quantity needed = item.used;
      for (std::int64_t pod = 0; pod < shortage.missing; ++pod) needed = needed + each;
      if (each <= Quantity() || needed <= item.hard) continue;
      found.push_back({quota, item.name, item.used + each <= item.hard, format_usage(item, each),
                       format_usage(item, item.used), format_hard(item),
                       format_usage(item, needed)});
    }
  }
  return found;
}

}  // namespace schedscope
