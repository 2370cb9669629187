#include "diagnose/messages/taints.h"

#include "diagnose/blockers/taints.h"
#include "diagnose/platform/node_marks.h"

namespace schedscope {

Reason advice_on_taint(const Taint& taint) {
  if (marks_control_plane(taint.key)) return Reason("Try.LeaveControlPlane");
  if (taint.key == kUnschedulableTaint) return Reason("Try.Uncordon");
  switch (purpose_of(taint)) {
    case TaintPurpose::Unfit:
      return Reason("Try.RepairTaintedNode");
    case TaintPurpose::StartUp:
      return Reason("Try.WaitForStart");
    case TaintPurpose::Leaving:
      return Reason("Try.LetNodeLeave");
    case TaintPurpose::Serverless:
      return Reason("Try.IgnoreServerless");
    case TaintPurpose::Spot:
      return Reason("Try.AcceptSpot");
    case TaintPurpose::Reserved:
      return Reason("Try.LeaveReserved");
    default:
      return Reason("Try.TolerateIfMeant");
  }
}

}  // namespace schedscope
