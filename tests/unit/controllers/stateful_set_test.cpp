#include "controllers/stories.h"

namespace schedscope::test {

TEST_CASE("an ordered StatefulSet waits for each pod, and a parallel one does not") {
  const Draft db = workload("StatefulSet", "db", 4);
  CHECK(placement(play({node("a", "1"), db})) == "- a");
  CHECK(placement(play({node("a", "1"), db.spec(R"({"podManagementPolicy": "Parallel"})")})) ==
        "- - - a");
}

TEST_CASE("a StatefulSet shrinks and rolls from its highest ordinal") {
  const Draft db = workload("StatefulSet", "db", 3);
  CHECK(pod_history(play({node("a"), db}, {scale("StatefulSet", "db", 1)}), true) ==
        "-db-2 xdb-2 -db-1 xdb-1");
  const Rig rig =
      play({node("a"), db.spec(R"({"updateStrategy": {"rollingUpdate": {"partition": 1}}})")},
           {restart("StatefulSet", "db"), remove("Pod", "db-0")});
  CHECK(pod_history(rig, true) == "-db-2 xdb-2 +db-2 -db-1 xdb-1 +db-1 xdb-0 +db-0");
  CHECK(status_of(rig, "StatefulSet", "db")["updatedReplicas"] == 2);
}

TEST_CASE("each pod of a StatefulSet has a claim, which outlives it unless told otherwise") {
  const Draft db = workload("StatefulSet", "db", 2)
                       .spec(R"({"podManagementPolicy": "Parallel", "volumeClaimTemplates": [
      {"metadata": {"name": "data"}, "spec": {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}}]})");
  const Rig kept = play({node("a"), db}, {scale("StatefulSet", "db", 1)});
  CHECK(kept.object("Pod",
                    "default/db-0")["spec"]["volumes"][0]["persistentVolumeClaim"]["claimName"] ==
        "data-db-0");
  CHECK_FALSE(kept.object("PersistentVolumeClaim", "default/data-db-1").is_null());
  const Rig dropped = play(
      {node("a"), db.spec(R"({"persistentVolumeClaimRetentionPolicy": {"whenScaled": "Delete"}})")},
      {scale("StatefulSet", "db", 1)});
  CHECK(dropped.object("PersistentVolumeClaim", "default/data-db-1").is_null());
}

}  // namespace schedscope::test
