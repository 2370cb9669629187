#include "wire/trace_json.h"

#include <array>

#include "manifest/field.h"
#include "trace/rejection_json.h"
#include "wire/pod_groups_json.h"

namespace schedscope {
namespace {

void write_rejection(JsonWriter& out, std::string_view key,
                     const std::optional<Rejection>& rejection) {
  if (rejection) out.key(key).object([&] { write_rejection_fields(out, *rejection); });
}

void write_object_name(JsonWriter& out, const ObjectName& object) {
  out.key("object").object([&] {
    out.field("kind", object.kind);
    out.field("name", object.name);
    out.field_if("namespace", object.ns);
  });
}

class RecordWriter {
 public:
  RecordWriter(JsonWriter& out, const LastStages& stages, std::size_t most_verdicts)
      : out_(out), most_verdicts_(most_verdicts), last_stage_(stages) {}

  void operator()(const StepRecord& record) {
    out_.field("type", "step");
    out_.field("action", record.action);
    out_.field_if("note", record.note);
  }

  void operator()(const ObjectRecord& record) {
    out_.field("type", "object");
    out_.field("verb", record.verb);
    write_object_name(out_, record.object);
    out_.field("actor", record.actor);
    out_.reason_field("why", record.why);
  }

  void operator()(const RefusalRecord& record) {
    out_.field("type", "refusal");
    out_.field("verb", record.verb);
    write_object_name(out_, record.object);
    out_.field("actor", record.actor);
    out_.field_if("field", path_text(record.path));
    out_.reason_field("message", record.message);
  }

  void operator()(const EnqueueRecord& record) {
    about_pod(record.is_requeue ? "requeue" : "enqueue", record.pod);
    out_.field("event", record.event);
    out_.field("queue", name_of(record.queue));
    out_.field_if("backoffUntil", record.backoff_until);
    out_.field_if("gatedBy", record.gated_by);
    out_.field_if("message", record.message);
  }

  void operator()(const EventRecord& record) {
    out_.field("type", "event");
    out_.field("event", record.event);
    if (record.object) write_object_name(out_, *record.object);
    out_.key("subscribers").array(record.subscribers);
    out_.list_if("checks", record.checks);
    out_.key("answers").objects(record.answers,
                                [&](const Answer& answer) { write_answer(answer); });
    out_.list_if("keptFor", record.kept_for);
    out_.field_if("replayed", record.replayed);
  }

  void operator()(const AttemptRecord& record) {
    about_pod("attempt", record.pod);
    out_.field("cycle", record.cycle);
    out_.field("attempt", record.attempt);
    out_.field("profile", record.profile);
    out_.field("from", name_of(record.from));
    out_.field("nodeCount", record.node_count);
    out_.field_if("chosen", record.chosen);
    out_.field_if("group", record.group);
    out_.field_if("trialNode", record.trial_node);
    const auto found = last_stage_.find(record.cycle);
    const BindingRecord* binding = found == last_stage_.end() ? nullptr : &found->second;
    if (binding && binding->stage == BindingRecord::Stage::Bound) out_.field("node", binding->node);
    const bool failed_late = binding && binding->stage == BindingRecord::Stage::Failed;
    if (failed_late || !record.message.empty()) {
      out_.field("message", failed_late ? binding->message : Reason::verbatim(record.message));
      out_.key("rejectedBy").array(failed_late ? binding->plugins : record.rejected_by);
      out_.field_if("failedAt", failed_late ? binding->failed_at : record.failed_at);
    }
    if (!record.detail) return;
    if (record.detail->verdicts.size() > most_verdicts_) {
      out_.field("abridged", true);
      if (const auto& whole = record.detail->preemption)
        write_preemption({{}, whole->node, whole->decided_by});
      return;
    }
    write_filtering(*record.detail);
    write_scoring(*record.detail);
    if (record.detail->preemption) write_preemption(*record.detail->preemption);
  }

  void operator()(const GroupCycleRecord& record) {
    out_.field("type", "groupCycle");
    write_group_cycle(out_, record);
  }

  void operator()(const PreemptRecord& record) {
    about_pod("preempt", record.pod);
    out_.field_if("group", record.group);
    out_.field("victim", record.victim);
    out_.field("node", record.node);
  }

  void operator()(const NominateRecord& record) {
    about_pod("nominate", record.pod);
    out_.field_if("node", record.node);
    out_.field_if("forExpectation", record.is_expectation);
  }

  void operator()(const BindingRecord& record) {
    constexpr std::array kStages{"assumed", "waiting", "allowed", "preBind", "bound", "failed"};
    about_pod("binding", record.pod);
    out_.field("cycle", record.cycle);
    out_.field("node", record.node);
    out_.field("stage", kStages.at(static_cast<std::size_t>(record.stage)));
    out_.list_if("plugins", record.plugins);
    out_.field_if("failedAt", record.failed_at);
    out_.reason_field("message", record.message);
  }

  void operator()(const NodeGroupRecord& record) {
    require_full_engine();
    out_.field("type", "nodeGroup");
    out_.field("action", record.action);
    out_.reason_field("message", record.message);
    out_.field_if("nodeGroup", record.group);
    out_.list_if("nodes", record.nodes);
    out_.list_if("pods", record.pods);
  }

  void operator()(const NoticeRecord& record) {
    about_pod("notice", record.pod);
    out_.field_if("group", record.group);
    out_.reason_field("message", record.message);
  }

 private:
  void about_pod(std::string_view type, const std::string& pod) {
    out_.field("type", type);
    out_.field_if("pod", pod);
  }

  void write_answer(const Answer& answer) {
    out_.field("pod", answer.pod);
    out_.field("woken", answer.woken());
    out_.field("why", name_of(answer.why));
    out_.reason_field("detail", answer.detail);
    if (answer.hints.empty()) return;
    out_.key("hints").objects(answer.hints, [&](const Answer::Hint& hint) {
      out_.field("plugin", hint.plugin);
      out_.field("answer", name_of(hint.answer));
      out_.reason_field("reason", hint.reason);
    });
  }

  void write_filtering(const AttemptDetail& detail) {
    out_.key("filters").objects(detail.filters, [&](const auto& filter) {
      out_.field("plugin", filter.first);
      out_.field_if("skipped", filter.second);
    });
    write_rejection(out_, "preFilter", detail.pre_filter);
    out_.list_if("narrowedBy", detail.narrowed_by);
    out_.field_if("usedNomination", detail.used_nomination);
    if (const auto& hint = detail.batch_hint) {
      out_.key("batchHint").object([&] {
        out_.field("node", hint->node);
        out_.field("rankedFor", hint->ranked_for);
        out_.field("taken", hint->is_taken);
      });
    }
    write_verdicts(out_, detail.verdicts);
  }

  void write_scoring(const AttemptDetail& detail) {
    out_.list_if("tied", detail.tied);
    out_.field_if("tieWentByOrder", detail.tie_went_by_order);
    out_.list_if("skippedScorers", detail.skipped_scorers);
    if (detail.scoring.empty() || detail.scored_nodes.empty()) return;
    const auto by_node = [&](std::string_view key, const auto& write_value) {
      out_.key(key).object([&] {
        for (std::size_t i = 0; i < detail.scored_nodes.size(); ++i) {
          out_.key(detail.scored_nodes[i]);
          write_value(i);
        }
      });
    };
    by_node("scores", [&](std::size_t node) {
      out_.object([&] {
        for (const ScoreColumn& column : detail.scoring) {
          out_.field(column.plugin, column.normalized[node] * column.weight);
        }
      });
    });
    if (!detail.balance.empty()) {
      out_.key("balance").object([&] {
        for (const BalanceChange& each : detail.balance) {
          out_.key(each.node).object([&] {
            out_.field("before", each.before);
            out_.field("after", each.after);
          });
        }
      });
    }
    out_.key("scoring").objects(detail.scoring, [&](const ScoreColumn& column) {
      out_.field("plugin", column.plugin);
      out_.field("weight", column.weight);
      by_node("raw", [&](std::size_t node) { out_.value(column.raw[node]); });
      by_node("normalized", [&](std::size_t node) { out_.value(column.normalized[node]); });
    });
  }

  void write_preemption(const PreemptionAccount& account) {
    out_.key("preemption").object([&] {
      out_.key("candidates").objects(account.candidates, [&](const auto& candidate) {
        out_.field("node", candidate.node);
        out_.key("victims").array(candidate.victims);
        out_.field("budgetViolations", candidate.budget_violations);
      });
      out_.field("node", account.node);
      out_.reason_field("decidedBy", account.decided_by);
    });
  }

  JsonWriter& out_;
  std::size_t most_verdicts_;
  const LastStages& last_stage_;
};

}  // namespace

void note_stages(LastStages& stages, std::span<const TraceRecord> records) {
  for (const TraceRecord& record : records) {
    if (const auto* binding = std::get_if<BindingRecord>(&record.body))
      stages[binding->cycle] = *binding;
  }
}

void write_trace(JsonWriter& out, std::span<const TraceRecord> records, std::size_t most_verdicts) {
  LastStages stages;
  note_stages(stages, records);
  write_trace(out, records, stages, most_verdicts);
}

void write_trace(JsonWriter& out, std::span<const TraceRecord> records, const LastStages& stages,
                 std::size_t most_verdicts) {
  RecordWriter writer(out, stages, most_verdicts);
  out.objects(records, [&](const TraceRecord& record) {
    std::visit(writer, record.body);
    out.field("step", record.step);
    out.field("time", record.time);
  });
}

void write_verdicts(JsonWriter& out, std::span<const NodeVerdict> verdicts) {
  out.key("verdicts").objects(verdicts, [&](const NodeVerdict& verdict) {
    out.field("node", verdict.node);
    write_rejection(out, "rejection", verdict.rejection);
    out.list_if("nominated", verdict.nominated);
  });
}

void EventTally::add(std::span<const KubernetesEvent> events) {
  for (const KubernetesEvent& event : events) {
    const auto [kind, ns, name] = event.object.value_or(ObjectName());
    const auto [position, is_new] = positions_.try_emplace(
        cat(event.pod, kind, ' ', ns, ' ', name, ' ', event.message), all_.size());
    if (is_new) all_.push_back({event});
    all_[position->second].last_time = event.time;
    ++all_[position->second].count;
  }
}

void EventTally::write(JsonWriter& out) const {
  out.objects(all_, [&](const Series& series) {
    out.field("type", series.first.type);
    out.field("reason", series.first.reason);
    out.field_if("pod", series.first.pod);
    if (series.first.object) write_object_name(out, *series.first.object);
    out.field("message", series.first.message);
    out.field("count", series.count);
    out.field("firstTime", series.first.time);
    out.field("lastTime", series.last_time);
  });
}

void write_events(JsonWriter& out, std::span<const KubernetesEvent> events) {
  EventTally tally;
  tally.add(events);
  tally.write(out);
}

}  // namespace schedscope
