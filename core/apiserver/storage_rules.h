#pragma once

// What the storage kinds need beyond `rule_table.h`. See KindRules for each hook.

#include "apiserver/kinds.h"

namespace schedscope {

void set_volume_defaults(const AdmissionRequest& request);
void carry_over_volume(const Json& before, const Field& after);
void check_volume_update(const Json& before, const Field& after);

void set_volume_claim_defaults(const AdmissionRequest& request);
void carry_over_volume_claim(const Json& before, const Field& after);
void check_volume_claim_update(const Json& before, const Field& after);

void check_csi_node_update(const Json& before, const Field& after);

}  // namespace schedscope
