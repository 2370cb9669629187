#pragma once

// What a real cluster has stored is valid, whatever this model makes of it. A field that cannot be
// read is left out and named, and the rest of the object stands.

#include "cluster/object_store.h"
#include "manifest/field.h"

namespace schedscope {

// Takes the field at `path` out of the manifest, or what holds it if it is missing, and returns the
// place of what went. Returns nothing if the object cannot do without it.
FieldPath leave_out(Json& manifest, FieldPath path);

// Notes in the store each of the remarks that could sway where a pod goes.
void note_unread(const Object& object, const std::vector<Remark>& remarks, ObjectStore& objects);

// An update of a stored object may keep the rules broken that `former` broke, and break no other.
void refuse_new_faults(const std::vector<Remark>& remarks, const std::vector<Remark>& former);

}  // namespace schedscope
