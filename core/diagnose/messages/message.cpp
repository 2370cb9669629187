#include "diagnose/messages/message.h"

#include <algorithm>
#include <cctype>

#include "base/sim_time.h"
#include "base/sort.h"
#include "diagnose/messages/description.h"
#include "diagnose/messages/grammar.h"

namespace schedscope {
namespace {

constexpr std::size_t kLongestRow = 400;

// A message, and what its row of a table or log says of it.
struct Sighting {
  DecodedMessage message;
  MessageSubject subject;
  std::optional<Millis> age;
};

std::vector<std::string_view> words_of(std::string_view text) {
  std::vector<std::string_view> words;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of(" \t\n\"'=,"), text.size());
    if (end > 0) words.push_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return words;
}

bool is_object_name(std::string_view word) {
  return !word.empty() && word.size() <= 253 &&
         word.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-") == std::string_view::npos;
}

// `row` is what precedes a message on its line: "shop  2m  Warning  FailedScheduling  pod/web".
void read_row(std::string_view row, Sighting& sighting) {
  const std::vector<std::string_view> words = words_of(row);
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (!sighting.age && i < 3) sighting.age = parse_duration(words[i]);
    const std::vector<std::string_view> parts = split(words[i], "/");
    if (parts.size() != 2 || !is_object_name(parts[1]) || !sighting.subject.name.empty()) continue;
    const std::string kind = lower_case(parts[0]);
    if (has_word("pod replicaset statefulset daemonset job", kind)) {
      const bool has_namespace =
          words.size() > 2 && parse_duration(words[1]) && is_object_name(words[0]);
      sighting.subject = {kind, has_namespace ? std::string(words[0]) : "", std::string(parts[1])};
    } else if (i > 0 && words[i - 1] == "pod" && is_object_name(parts[0])) {
      sighting.subject = {"pod", std::string(parts[0]), std::string(parts[1])};  // A log's field.
    }
  }
}

bool starts_word(std::string_view text, std::size_t at) {
  const auto is_inside = [](char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0;
  };
  return is_inside(text[at]) &&
         (at == 0 || (!is_inside(text[at - 1]) && text[at - 1] != '/' && text[at - 1] != '-'));
}

// Where the message begins, in the rest of a row: after the columns of its age, and one with its
// author or its object.
std::size_t start_of_message(std::string_view rest) {
  const auto is_age = [](std::string_view word) {
    return word == "over" || word.front() == '(' || word.front() == '<' ||
           std::isdigit(static_cast<unsigned char>(word.front())) != 0;
  };
  const std::vector<std::string_view> words = words_of(rest);
  const auto author = std::ranges::find_if_not(words, is_age);
  if (author == words.end()) return rest.size();
  const bool has_author = author != words.begin() || author->find('/') != std::string_view::npos;
  return static_cast<std::size_t>(author->data() - rest.data()) + (has_author ? author->size() : 0);
}

// A FailedScheduling event, as it is told if it proves to hold no known message.
std::optional<Sighting> unknown_event_at(std::string_view text, std::size_t at,
                                         std::string_view row, const MessageSubject& subject) {
  Cursor cursor(text, at);
  if (!cursor.take("Warning FailedScheduling")) return std::nullopt;
  const std::string_view rest = cursor.rest().substr(0, kLongestRow);
  const std::string_view line = rest.substr(0, rest.find('\n'));
  const std::size_t start = start_of_message(line);
  Cursor words(line, start);
  Sighting sighting{take_unknown_message(words), subject, {}};
  if (sighting.message.text.empty()) return std::nullopt;
  read_row(cat(row, ' ', line.substr(0, start)), sighting);
  return sighting;
}

// Later events of the same author take the place of earlier ones, and a binding that of all.
void mark_outdated(std::vector<Sighting>& sightings,
                   const std::map<std::string, std::string>& bindings) {
  const auto key_of = [](const Sighting& each) {
    return cat(each.subject.ns, '/', each.subject.name, ' ', each.message.source);
  };
  std::map<std::string, Millis> youngest;
  for (const Sighting& each : sightings) {
    if (!each.age) continue;
    Millis& age = youngest.try_emplace(key_of(each), *each.age).first->second;
    age = std::min(age, *each.age);
  }
  for (Sighting& each : sightings) {
    // Rows that name no object are those of one pod.
    const auto bound = each.subject.name.empty() && bindings.size() == 1 && each.age
                           ? bindings.begin()
                           : bindings.find(each.subject.name);
    if (bound != bindings.end() && !each.message.is_about_placed_pod) {
      each.message.outdated = Reason("Message.SincePlaced").with("node", bound->second);
    } else if (each.age && *each.age > youngest[key_of(each)]) {
      each.message.outdated = Reason("Message.Superseded");
    }
  }
}

std::vector<Sighting> sightings_in(std::string_view text, const MessageSubject& subject) {
  std::vector<Sighting> sightings;
  std::map<std::string, std::string> bindings;  // Nodes, by the names of pods.
  std::size_t row_start = 0;
  std::optional<Sighting> unknown;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\n') row_start = at;
    if (!starts_word(text, at)) continue;
    const std::string_view row = text.substr(row_start, std::min(at - row_start, kLongestRow));
    if (text.substr(at).starts_with("Warning") || text.substr(at).starts_with("Normal")) {
      if (unknown) sightings.push_back(std::move(*unknown));
      unknown = unknown_event_at(text, at, row, subject);
    }
    Cursor cursor(text, at);
    if (Captures found; cursor.take("Successfully assigned {pod} to {node}", &found)) {
      bindings[std::string(split(found["pod"], "/").back())] = found["node"];
    } else if (auto message = take_message(cursor)) {
      Sighting& sighting = sightings.emplace_back(Sighting{std::move(*message), subject, {}});
      read_row(row, sighting);
      unknown.reset();
      row_start = cursor.position();
      at = row_start - 1;
    }
  }
  if (unknown) sightings.push_back(std::move(*unknown));
  mark_outdated(sightings, bindings);
  return sightings;
}

bool has_same_evidence(const DecodedMessage& a, const DecodedMessage& b) {
  return std::ranges::equal(a.clauses, b.clauses, {}, &Clause::evidence, &Clause::evidence);
}

std::vector<DecodedMessage> without_repeats(std::vector<DecodedMessage> messages) {
  sort_stably(messages, {}, [](const DecodedMessage& each) { return !each.outdated.empty(); });
  std::vector<DecodedMessage> distinct;
  std::multimap<std::string, std::size_t> positions;
  for (DecodedMessage& message : messages) {
    const auto [first, last] = positions.equal_range(message.text);
    const auto has_subject = [&](const DecodedMessage& told) {
      return message.subjects.empty() || std::ranges::count(told.subjects, message.subjects[0]) > 0;
    };
    const auto same = std::find_if(first, last, [&](const auto& entry) {
      const DecodedMessage& told = distinct[entry.second];
      return told.summary == message.summary && has_same_evidence(told, message) &&
             (told.outdated == message.outdated || has_subject(told));
    });
    if (same == last) {
      positions.emplace(message.text, distinct.size());
      distinct.push_back(std::move(message));
    } else if (!has_subject(distinct[same->second])) {
      distinct[same->second].subjects.push_back(message.subjects[0]);
    }
  }
  return distinct;
}

}  // namespace

std::vector<DecodedMessage> decode_messages(std::string_view text, const MessageSubject& subject) {
  const std::string plain = without_paste_marks(text);
  std::vector<DecodedMessage> messages;
  for (const Description& described : read_descriptions(plain)) {
    std::vector<Sighting> sightings = sightings_in(
        described.events, described.subject.name.empty() ? subject : described.subject);
    if (sightings.empty() && described.is_pod && !described.subject.name.empty())
      messages.push_back(message_without_events(described));
    for (Sighting& each : sightings) {
      if (!each.subject.name.empty()) each.message.subjects.push_back(each.subject);
      add_evidence(each.message, described);
      messages.push_back(std::move(each.message));
    }
  }
  return without_repeats(std::move(messages));
}

}  // namespace schedscope
