#include "diagnose/messages/message.h"
#include "wire/operations.h"
#include "wire/request.h"

namespace schedscope {
namespace {

void write_clauses(JsonWriter& out, const std::vector<Clause>& clauses) {
  out.objects(clauses, [&](const Clause& clause) {
    out.field("text", clause.text);
    out.field_if("count", clause.count);
    out.field_if("plugin", clause.plugin);
    out.field_if("pool", clause.pool);
    out.field_if("unknown", !clause.is_known);
    out.reason_field("meaning", clause.meaning);
    out.reason_list("evidence", clause.evidence);
    out.reason_field("advice", clause.advice);
    out.field_if("command", clause.command);
  });
}

void write_messages(JsonWriter& out, std::span<const DecodedMessage> messages) {
  out.objects(messages, [&](const DecodedMessage& message) {
    out.field("source", message.source);
    out.field("text", message.text);
    out.key("subjects").objects(message.subjects, [&](const MessageSubject& subject) {
      out.field_if("kind", subject.kind);
      out.field_if("namespace", subject.ns);
      out.field("name", subject.name);
    });
    out.field("refusal", message.is_refusal);
    out.reason_field("summary", message.summary);
    out.reason_field("outdated", message.outdated);
    out.field_if("nodes", message.nodes);
    write_clauses(out.key("clauses"), message.clauses);
    write_clauses(out.key("preemption"), message.preemption);
    out.key("stages").objects(message.stages, [&](const FilterStage& stage) {
      out.field_if("plugin", stage.plugin);
      out.reason_field("title", stage.title);
      out.field("least", stage.least);
      out.field("most", stage.most);
      out.key("clauses").array(stage.clauses);
    });
    out.reason_list("limits", message.limits);
  });
}

void answer_decode_messages(const Request& request, JsonWriter& out) {
  write_messages(out, decode_messages(request["text"].text()));
}

}  // namespace

Operations message_operations() {
  static constexpr Operation kOperations[] = {{"decodeMessages", answer_decode_messages}};
  return kOperations;
}

}  // namespace schedscope
