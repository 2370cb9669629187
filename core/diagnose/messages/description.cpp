#include "diagnose/messages/description.h"

#include <algorithm>

#include "diagnose/messages/wordings.h"
#include "diagnose/shell.h"

namespace schedscope {
namespace {

constexpr std::size_t kDepthOfContainers = 4;  // Of their fields, and of volumes'.

struct DescribedLine {
  std::size_t depth = 0;
  std::string_view text;
  std::string_view key;  // Before a colon that a blank or the line's end follows.
  std::string_view value;
};

DescribedLine described_line(std::string_view whole) {
  DescribedLine line{.depth = whole.find_first_not_of(" \t"), .text = trimmed(whole)};
  // The first line may open a string or a block of code.
  line.text.remove_prefix(std::min(line.text.find_first_not_of("\"'`"), line.text.size()));
  const std::size_t colon = line.text.find(':');
  const std::string_view after = line.text.substr(std::min(colon, line.text.size()));
  if (after == ":" || after.starts_with(": ") || after.starts_with(":\t")) {
    line.key = line.text.substr(0, colon);
    line.value = trimmed(after.substr(1));
  }
  return line;
}

std::string first_word(std::string_view text) {
  constexpr std::size_t kLongest = 320;
  const std::string_view word = utf8_prefix(text.substr(0, text.find_first_of(" \t")), kLongest);
  return word == "<none>" ? "" : std::string(word);
}

// Keeps to the keys, since chats and web forms lose the indentation.
class DescriptionReader {
 public:
  DescriptionReader(Description& pod, std::size_t margin) : pod_(pod), margin_(margin) {}

  void read(const DescribedLine& line) {
    // Anything deeper is a value, whatever it looks like.
    const bool is_field = line.depth <= margin_ + kDepthOfContainers && !line.key.empty() &&
                          line.key.front() >= 'A' && line.key.front() <= 'Z';
    if (is_field) list_ = line.key;
    if (is_field && line.depth <= margin_) read_pod_field(line);
    if (is_field && line.key == "ClaimName") pod_.claims.push_back(first_word(line.value));
    if (is_field && (line.key == "Host Port" || line.key == "Host Ports"))
      read_host_ports(line.value);
    if (list_ == "Requests" && is_resource_name(line.key)) read_request(line);
    if (list_ != section_) return;
    const std::string item = first_word(is_field ? line.value : line.text);
    if (list_ == "Node-Selectors" && item.find('=') != std::string::npos)
      pod_.node_selector->push_back(item);
    if (list_ == "Tolerations" &&
        (is_field || line.depth > margin_ || item.find(':') != std::string::npos))
      read_toleration(item);
    if (list_ == "Topology Spread Constraints" && item.ends_with(":DoNotSchedule"))
      pod_.spread.push_back(item.substr(0, item.rfind(':')));
  }

  bool ends_at(const DescribedLine& line) const {
    return (line.key == "Events" && line.depth <= margin_) ||
           (line.text.starts_with("Warning ") && line.depth <= margin_ + kDepthOfContainers);
  }

 private:
  void read_pod_field(const DescribedLine& line) {
    const std::string word = first_word(line.value);
    if (line.key == "Namespace") pod_.subject.ns = word;
    if (line.key == "Priority") pod_.priority = word;
    if (line.key == "NominatedNodeName") pod_.nominated_node = word;
    if (line.key == "Node") pod_.node = word.substr(0, word.find('/'));
    if (line.key == "Node-Selectors") pod_.node_selector.emplace();
    if (line.key == "Tolerations") pod_.tolerations.emplace();
    if (line.key == "Node" || line.key == "QoS Class") pod_.is_pod = true;
    if (line.key == "Init Containers") is_init_ = true;
    if (line.key == "Containers") is_init_ = false;
    if (line.key == "Containers" || line.key == "Init Containers") has_containers_ = true;
    section_ = line.key;
  }

  void read_request(const DescribedLine& line) {
    const auto amount = Quantity::parse(line.value);
    const std::string name(line.key);
    if (!amount || std::ranges::count(pod_level_, name) > 0) return;
    if (!has_containers_) pod_level_.push_back(name);
    if (is_init_) {
      pod_.init_requests[name] = std::max(pod_.init_requests[name], *amount);
    } else {
      pod_.requests[name] = pod_.requests[name] + *amount;
    }
  }

  void read_host_ports(std::string_view ports) {
    for (const std::string_view each : split(ports, ",")) {
      const std::string port = first_word(trimmed(each));
      if (parse_integer(split(port, "/").front()).value_or(0) > 0) pod_.host_ports.push_back(port);
    }
  }

  // Admission gives every pod these two.
  void read_toleration(const std::string& item) {
    if (!item.empty() && item != "node.kubernetes.io/not-ready:NoExecute" &&
        item != "node.kubernetes.io/unreachable:NoExecute")
      pod_.tolerations->push_back(item);
  }

  Description& pod_;
  std::size_t margin_;
  std::string_view section_;  // The last field of the pod itself.
  std::string_view list_;     // The last field at any depth.
  bool is_init_ = false;
  bool has_containers_ = false;
  std::vector<std::string> pod_level_;
};

// A claim's or a volume's lines can have a name too, but nothing of this after it.
bool begins_description(const std::vector<DescribedLine>& lines, std::size_t at) {
  if (lines[at].key != "Name") return false;
  const auto next = std::find_if(lines.begin() + static_cast<std::ptrdiff_t>(at) + 1, lines.end(),
                                 [](const DescribedLine& line) { return !line.text.empty(); });
  return next != lines.end() && (next->key == "Namespace" || next->key == "Roles");
}

// Its head may not have been copied.
bool is_inside_description(const DescribedLine& line) {
  return has_word("Containers Args Command Environment Node-Selectors Tolerations Requests Limits",
                  line.key) ||
         line.key == "QoS Class";
}

std::string amount_text(std::string_view resource, Quantity amount) {
  const bool is_bytes = resource != "cpu" && resource.find('/') == std::string_view::npos;
  return is_bytes ? format_bytes(amount.units()) : format_millis(amount.millis());
}

void add_requests(Clause& clause, const Description& pod) {
  constexpr std::int64_t kUnlikelyCores = 100;
  const auto own = pod.requests.find(clause.name);
  const auto init = pod.init_requests.find(clause.name);
  if (own != pod.requests.end()) {
    const std::string amount = amount_text(clause.name, own->second);
    clause.evidence.push_back(
        Reason("Described.Request").with("amount", amount).with("name", clause.name));
    if (clause.name == "cpu" && own->second >= Quantity::of_units(kUnlikelyCores))
      clause.evidence.push_back(Reason("Described.WholeCores").with("amount", amount));
  }
  if (init != pod.init_requests.end()) {
    clause.evidence.push_back(Reason("Described.InitRequest")
                                  .with("amount", amount_text(clause.name, init->second))
                                  .with("name", clause.name));
  }
}

void add_tolerations(Clause& clause, const std::vector<std::string>& tolerations) {
  const auto near = std::ranges::find_if(tolerations, [&](const std::string& each) {
    return each.substr(0, each.find_first_of("=:")) == clause.name;
  });
  if (near != tolerations.end() && !clause.name.empty()) {
    clause.evidence.push_back(Reason("Described.NearToleration").with("toleration", *near));
  } else if (tolerations.empty()) {
    clause.evidence.push_back(Reason("Described.DefaultTolerations"));
  } else {
    clause.evidence.push_back(Reason("Described.Tolerations").with("tolerations", tolerations));
  }
}

void add_selector(Clause& clause, const std::vector<std::string>& labels) {
  if (labels.empty()) {
    clause.evidence.push_back(Reason("Described.NoSelector"));
    return;
  }
  clause.evidence.push_back(Reason("Described.Selector").with("labels", labels));
  if (!clause.command.empty())
    clause.command = cat("kubectl get nodes ", shell_word(cat("--selector=", join(labels, ","))));
}

}  // namespace

std::vector<Description> read_descriptions(std::string_view text) {
  std::vector<DescribedLine> lines;
  for (const std::string_view line : split(text, "\n")) lines.push_back(described_line(line));
  std::vector<Description> found(1);
  std::optional<DescriptionReader> reader;  // Absent among events.
  const auto offset_of = [&](const DescribedLine& line) {
    return static_cast<std::size_t>(std::to_address(line.text.begin()) -
                                    std::to_address(text.begin()));
  };
  std::size_t events_start = 0;
  const auto begin = [&](const DescribedLine& line, std::size_t margin) {
    if (!reader) found.back().events = text.substr(events_start, offset_of(line) - events_start);
    reader.emplace(found.emplace_back(), margin);
  };
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const DescribedLine& line = lines[i];
    if (begins_description(lines, i)) {
      // A first line often loses its indentation.
      begin(line, std::max(line.depth, lines[i + 1].text.empty() ? 0 : lines[i + 1].depth));
      found.back().subject.name = first_word(line.value);
    } else if (!reader && is_inside_description(line)) {
      const bool is_deep = has_word("Args Command Environment Requests Limits", line.key);
      begin(line, line.depth - (is_deep ? std::min(line.depth, kDepthOfContainers) : 0));
    }
    if (reader && reader->ends_at(line)) {
      reader.reset();
      events_start = offset_of(line);
    }
    if (reader) reader->read(line);
  }
  if (!reader) found.back().events = text.substr(events_start);
  for (Description& each : found) {
    if (each.is_pod) each.subject.kind = "pod";
  }
  return found;
}

void add_evidence(DecodedMessage& message, const Description& pod) {
  for (Clause& clause : message.clauses) {
    const bool is_about_claims = clause.plugin.find("Volume") != std::string_view::npos;
    if (clause.plugin == "NodeResourcesFit") add_requests(clause, pod);
    if (clause.plugin == "TaintToleration" && pod.tolerations)
      add_tolerations(clause, *pod.tolerations);
    if (clause.plugin == "NodeAffinity" && pod.node_selector)
      add_selector(clause, *pod.node_selector);
    if (clause.plugin == "NodePorts" && !pod.host_ports.empty())
      clause.evidence.push_back(Reason("Described.HostPorts").with("ports", pod.host_ports));
    if (clause.plugin == "PodTopologySpread" && !pod.spread.empty())
      clause.evidence.push_back(Reason("Described.Spread").with("keys", pod.spread));
    if (is_about_claims && !pod.claims.empty())
      clause.evidence.push_back(Reason("Described.Claims").with("claims", pod.claims));
  }
  for (Clause& clause : message.preemption) {
    if (clause.meaning.is("Clause.NoVictims") && parse_integer(pod.priority))
      clause.evidence.push_back(Reason("Described.Priority").with("priority", pod.priority));
    if (clause.meaning.is("Clause.Preempting") && !pod.nominated_node.empty())
      clause.evidence.push_back(Reason("Described.Nominated").with("node", pod.nominated_node));
  }
  if (!pod.node.empty() && !message.is_about_placed_pod)
    message.outdated = Reason("Message.SincePlaced").with("node", pod.node);
}

DecodedMessage message_without_events(const Description& pod) {
  return {.source = "description",
          .subjects = {pod.subject},
          .is_refusal = pod.node.empty(),
          .summary = pod.node.empty() ? Reason("Message.NoEvents")
                                      : Reason("Message.HasNode").with("node", pod.node)};
}

}  // namespace schedscope
