#pragma once

// Kubernetes' rules for names. Each check refuses `place` if `text` breaks the rule.

#include "manifest/field.h"

namespace schedscope {

// Namespaces, containers, volumes: no dots, at most 63 characters.
void check_dns_label(std::string_view text, const Field& place);
// Most objects: at most 253 characters.
void check_dns_subdomain(std::string_view text, const Field& place);
// Label keys, taint keys, resource names: an optional domain, a slash, and a name.
void check_qualified_name(std::string_view text, const Field& place);
// CSI and device drivers: a subdomain in either case, of at most 63 characters.
void check_driver_name(std::string_view text, const Field& place);
void check_label_value(std::string_view text, const Field& place);
bool is_label_value(std::string_view text);

// A required qualified name.
Symbol decode_key(const Field& field);

}  // namespace schedscope
