#pragma once

// What a real cluster has stored is valid, whatever this model makes of it. A field that cannot be
// read is left out and named, and the rest of the object stands.

#include "cluster/object_store.h"
#include "manifest/field.h"

namespace schedscope {

// One manifest's tries to get in.
class Salvage {
 public:
  bool is_allowed = false;     // In this try: the object is new here, and has a uid.
  bool is_unreadable = false;  // It is to be kept only by name.

  // Makes `manifest` view a text without what was refused. False if the refusal must stand.
  bool leave_out_cause(const InputError& refusal, std::string_view& manifest);
  // Warns of what was left out, and notes in the store what could sway where a pod goes.
  void report(const Object& object, const Document& document, ObjectStore& objects) const;

 private:
  std::string rest_;
  std::vector<Remark> left_out_;
};

// An update of a stored object may keep the rules broken that `former` broke, and break no other.
void refuse_new_faults(const std::vector<Remark>& remarks, const std::vector<Remark>& former);

}  // namespace schedscope
