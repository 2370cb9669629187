#include "controllers/stories.h"

namespace schedscope::test {

namespace {

Draft minute_job(std::string_view spec, int exit_code = 0) {
  return workload("Job", "work")
      .with(cat(
          R"({"apiVersion": "batch/v1", "spec": {"selector": null, "template": {"spec": {"restartPolicy": "Never"},
      "metadata": {"annotations": {"schedscope.dev/run-time": "1m", "schedscope.dev/exit-code": ")",
          exit_code, R"("}}}}})"))
      .spec(spec);
}

}  // namespace

TEST_CASE("a Job runs its completions a few at a time") {
  const Rig rig = play({node("a"), minute_job(R"({"completions": 5, "parallelism": 2})")});
  CHECK(placement(rig) == "a a a a a");
  CHECK(status_of(rig, "Job", "work")["conditions"][0]["type"] == "Complete");
  CHECK(rig.world().now() / kMinute == 3);
}

TEST_CASE("a Job has a selector of its own only with manualSelector") {
  const Draft job = minute_job(R"({"selector": {"matchLabels": {"app": "work"}}})");
  CHECK_THAT(refusal({{job}}), Catch::Contains("spec.selector") && Catch::Contains("is generated"));
  CHECK(refusal({{job.spec(R"({"manualSelector": true})")}}) == "accepted");
  CHECK(refusal({{minute_job(R"({"selector": {"matchLabels": {"job-name": "work"}}})")}}) ==
        "accepted");
}

TEST_CASE("a failing Job backs off, and gives up after its backoffLimit") {
  const Rig rig = play({node("a"), minute_job(R"({"backoffLimit": 2})", 1)});
  CHECK(status_of(rig, "Job", "work")["failed"] == 3);
  CHECK(status_of(rig, "Job", "work")["conditions"][0]["reason"] == "BackoffLimitExceeded");
  CHECK(rig.world().now() / (10 * kSecond) == 6 + 1 + 6 + 2 + 6);
}

TEST_CASE("suspending a Job deletes its pods, and counts no failure") {
  const Rig rig = play(
      {node("a")},
      {apply(
           minute_job(
               R"({"completions": 2, "parallelism": 2, "completionMode": "Indexed", "backoffLimit": 0})"))
           .then_wait("5s"),
       patch("Job", "work", R"({"spec": {"suspend": true}})"),
       patch("Job", "work", R"({"spec": {"suspend": false}})")});
  CHECK(pod_history(rig) == "++--xx++");
  CHECK(status_of(rig, "Job", "work")["succeeded"] == 2);
}

TEST_CASE("a Job lets go of a pod that loses its uid label, and makes another for its index") {
  const Draft job = minute_job(R"({"completionMode": "Indexed", "backoffLimit": 0})");
  const Draft start = apply(job).then_wait("5s");
  const std::string name = play({node("a")}, {start}).report().at("pods").begin().key();
  const Draft relabel =
      patch("Pod", name.substr(name.find('/') + 1),
            R"({"metadata": {"labels": {"batch.kubernetes.io/controller-uid": null}}})");
  const Rig rig = play({node("a")}, {start, relabel});
  CHECK_FALSE(rig.object("Pod", name)["metadata"].contains("ownerReferences"));
  CHECK(placement(rig) == "a a");
  CHECK(status_of(rig, "Job", "work")["conditions"][0]["type"] == "Complete");
}

TEST_CASE("a step does not run on to a Job's time to live") {
  const Draft job = minute_job(R"({"ttlSecondsAfterFinished": 600})");
  CHECK(placement(play({node("a"), job})) == "a");
  CHECK(placement(play({node("a"), job}, {wait("11m")})).empty());
}

TEST_CASE("a Job that was dumped complete does not run again") {
  const Draft job = minute_job("{}").with(
      R"({"status": {"succeeded": 1, "conditions": [{"type": "Complete", "status": "True"}]}})");
  CHECK(placement(play({node("a"), job})).empty());
}

TEST_CASE("a CronJob warns that it makes no pods") {
  const Rig rig = play({from_json(
      R"({"apiVersion": "batch/v1", "kind": "CronJob", "metadata": {"name": "nightly"}})")});
  CHECK_THAT(rig.warnings(), Catch::Contains("CronJob is not modelled"));
}

}  // namespace schedscope::test
