#include "trace/rejection_json.h"

namespace schedscope {

void write_rejection_fields(JsonWriter& out, const Rejection& rejection) {
  out.field("plugin", rejection.plugin);
  out.field("code", name_of(rejection.status.code));
  out.key("reasons").array(rejection.status.reasons);
  const Reason& reason = rejection.detail.reason;
  out.field_if("detail", rejection.detail.whole());
  out.field_if("detailCode", reason.code());
  if (!reason.code().empty() && !reason.operands().empty()) out.key("operands").operands(reason);
  out.field_if("field", rejection.detail.field);
}

}  // namespace schedscope
