# What each service's NATS user may do, besides answering the requests that start with its name and reading records.
# A test holds this file to the source. After an edit, run `node deploy/nats/generate.js`.
#
#   asks                  requests that it sends
#   publishes, consumes   events
#   signals, hears        signals
#   records, leases       the kinds that it writes, and the first part of the key of each lease that it takes
#   deadLetters           what it does with every service's dead letters

ingest:
  publishes:
    - pull.changed.v1
    - slack.heard.v1
  records:
    - slack-dropped
    - slack-followed
    - slack-inbox
gateway:
  records:
    - patch
    - patch-part
  leases:
    - pull
memory:
  records:
    - checkouts
    - index-owner
    - memory
    - memory-committed
    - memory-committed-copies
    - memory-forgotten
    - memory-ledger
    - memory-moves
    - memory-shares
    - memory-wording
    - person-forgotten
    - scope-settings
  leases:
    - verdicts
cache:
  asks:
    - memory.embed.v1
graph:
  asks:
    - gateway.blobs.read.v1
    - gateway.change.config.v1
    - gateway.change.describe.v1
    - gateway.change.files.v1
    - gateway.commits.ancestors.v1
    - gateway.commits.describe.v1
    - gateway.commits.find.v1
    - gateway.commits.list.v1
    - gateway.commits.read.v1
    - gateway.repository.locate-hosted.v1
    - gateway.repository.pin.v1
    - gateway.tree.list.v1
    - graph.history.fragility.v1
    - memory.checks.list.v1
    - memory.get.v1
    - memory.import.v1
    - memory.list.v1
  records:
    - history
    - history-invitation
  leases:
    - history
reasoning:
  asks:
    - cache.entries.clear.v1
    - cache.entries.keep.v1
    - cache.entries.look-up.v1
    - cache.entries.near.v1
    - gateway.change.config.v1
    - gateway.change.describe.v1
    - gateway.change.files.v1
    - gateway.code.search.v1
    - gateway.committed-memory.read.v1
    - gateway.file.blame.v1
    - gateway.file.read.v1
    - gateway.overlay.read.v1
    - gateway.repository.locate-hosted.v1
    - gateway.repository.pin.v1
    - gateway.rule-files.read.v1
    - graph.checks.run.v1
    - graph.checks.validate.v1
    - graph.history.consult.v1
    - graph.impact.assess.v1
    - graph.imported-names.list.v1
    - graph.importers.list.v1
    - memory.committed.index.v1
    - memory.committed.open.v1
    - memory.committed.overruled.v1
    - memory.findings.compare.v1
    - memory.findings.screen.v1
    - memory.get.v1
    - memory.lessons.get.v1
    - memory.recall.v1
  publishes:
    - review.completed.v1
  consumes:
    - review.requested.v1
  signals:
    - review.progressed.v1
  hears:
    - review.superseded.v1
  records:
    - cache-epochs
    - finding-anchors
    - findings
    - model-calls
    - review-answers
    - review-calendars
    - review-firsts
    - review-index
    - review-listings
    - review-outages
    - reviewed-changes
    - reviewed-folders
    - reviews
    - reviews-under-way
    - rule-breaches
    - rulings
    - spend
    - weighings
  leases:
    - review
notifier:
  asks:
    - gateway.change.close.v1
    - gateway.change.open-patch.v1
    - gateway.patch.store.v1
    - gateway.pull.locate.v1
    - ingest.slack.drop.v1
    - ingest.slack.read.v1
    - reasoning.answers.store.v1
    - reasoning.model.get.v1
    - reasoning.review.get.v1
    - workflow.change.open-patch.v1
    - workflow.change.open-pull.v1
    - workflow.playbook.ask.v1
    - workflow.reply.handle.v1
    - workflow.review.publish.v1
    - workflow.review.start.v1
  publishes:
    - slack.taken.v1
  consumes:
    - review.completed.v1
    - review.published.v1
    - slack.heard.v1
    - slack.taken.v1
  hears:
    - bus.event.abandoned.v1
  records:
    - slack-debts
    - slack-jobs
    - slack-posts
    - slack-pull-jobs
    - slack-threads
  leases:
    - slack-job
    - slack-post
console:
  asks:
    - gateway.ancestry.find.v1
    - gateway.change.close.v1
    - gateway.change.open-patch.v1
    - gateway.patch.store.v1
    - gateway.pull.locate.v1
    - gateway.pulls.list-open.v1
    - gateway.repository.locate-hosted.v1
    - gateway.repository.pin.v1
    - gateway.scopes.find-hosted.v1
    - graph.checks.test.v1
    - graph.checks.validate.v1
    - graph.history.learn.v1
    - graph.neighbours.list.v1
    - memory.add.v1
    - memory.checks.list.v1
    - memory.edit.v1
    - memory.export.v1
    - memory.file.memories.v1
    - memory.get.v1
    - memory.left.find.v1
    - memory.lesson.approve.v1
    - memory.lesson.dismiss.v1
    - memory.list.v1
    - memory.patterns.list.v1
    - memory.playbook.get.v1
    - memory.recall.v1
    - memory.reindex.v1
    - memory.scope.configure.v1
    - memory.scopes.list.v1
    - memory.search.v1
    - memory.share.v1
    - memory.verdicts.count.v1
    - memory.verdicts.list.v1
    - reasoning.file.reviews.v1
    - reasoning.finding.get.v1
    - reasoning.model.get.v1
    - reasoning.review.diff.v1
    - reasoning.review.get.v1
    - reasoning.review.source.v1
    - reasoning.reviews.browse.v1
    - reasoning.reviews.count.v1
    - reasoning.reviews.list.v1
    - reasoning.rules.get.v1
    - reasoning.scopes.list.v1
    - workflow.branches.list.v1
    - workflow.change.open-branch.v1
    - workflow.change.open-patch.v1
    - workflow.change.open-pull.v1
    - workflow.check.set.v1
    - workflow.check.switch.v1
    - workflow.documents.learn.v1
    - workflow.lessons.retire-outdated.v1
    - workflow.memory.forget.v1
    - workflow.memory.import.v1
    - workflow.memory.move.v1
    - workflow.memory.restore.v1
    - workflow.memory.retire.v1
    - workflow.person.forget.v1
    - workflow.playbook.ask.v1
    - workflow.remarks.count.v1
    - workflow.repositories.list.v1
    - workflow.review.publish.v1
    - workflow.review.start.v1
    - workflow.threads.backfill.v1
    - workflow.verdict.record.v1
  publishes:
    - memory.distillation.requested.v1
  consumes:
    - review.completed.v1
  hears:
    - bus.event.abandoned.v1
    - memory.distillation.progressed.v1
    - review.progressed.v1
  records:
    - console-address
    - console-run
    - console-session
    - console-token
    - sign-in-link
  deadLetters:
    - discard
    - list
    - replay
workflow:
  asks:
    - gateway.branches.list.v1
    - gateway.change.config.v1
    - gateway.change.open-branch.v1
    - gateway.change.open-patch.v1
    - gateway.code.trace.v1
    - gateway.documents.read.v1
    - gateway.finding.restate.v1
    - gateway.ignore-list.read.v1
    - gateway.message.read.v1
    - gateway.note.post.v1
    - gateway.patch.store.v1
    - gateway.pull.digest-activity.v1
    - gateway.pull.pin-url.v1
    - gateway.pull.pin.v1
    - gateway.pull.read.v1
    - gateway.pulls.list.v1
    - gateway.reply.post.v1
    - gateway.repository.locate-hosted.v1
    - gateway.repository.pin.v1
    - gateway.repository.scope.v1
    - gateway.review.post.v1
    - gateway.scopes.find-hosted.v1
    - gateway.teacher.check.v1
    - gateway.threads.read-finished.v1
    - gateway.votes.read.v1
    - graph.checks.prove.v1
    - graph.checks.validate.v1
    - graph.history.copy.v1
    - graph.history.learn.v1
    - memory.add.v1
    - memory.backlog.list.v1
    - memory.check-task.get.v1
    - memory.check-task.tried.v1
    - memory.check-task.written.v1
    - memory.check.get.v1
    - memory.check.set.v1
    - memory.check.switch.v1
    - memory.code-fates.store.v1
    - memory.delete.v1
    - memory.documents.retain.v1
    - memory.erasure.plan-person.v1
    - memory.erasure.plan.v1
    - memory.get.v1
    - memory.import.v1
    - memory.lesson-pairs.get.v1
    - memory.lessons.store.v1
    - memory.material.get.v1
    - memory.move.copy.v1
    - memory.move.finish.v1
    - memory.named-code.list.v1
    - memory.outcomes.record.v1
    - memory.person.delete.v1
    - memory.recall.v1
    - memory.relations.store.v1
    - memory.scope.configure.v1
    - memory.status.set.v1
    - memory.verdict.store.v1
    - memory.verdicts.blank.v1
    - reasoning.check.write.v1
    - reasoning.finding.get.v1
    - reasoning.findings.move.v1
    - reasoning.folders.list.v1
    - reasoning.lessons.distil.v1
    - reasoning.lessons.relate.v1
    - reasoning.model.get.v1
    - reasoning.question.answer.v1
    - reasoning.remarks.match.v1
    - reasoning.reply.read.v1
    - reasoning.review.get.v1
    - reasoning.scopes.list.v1
    - reasoning.traces.erase.v1
    - workflow.reply.handle.v1
    - workflow.verdict.record.v1
  publishes:
    - memory.distillation.requested.v1
    - memory.material.kept.v1
    - pull.changed.v1
    - repository.learning.requested.v1
    - repository.mining.requested.v1
    - repository.sources.read.v1
    - repository.upkeep.requested.v1
    - review.published.v1
    - review.requested.v1
  consumes:
    - memory.distillation.requested.v1
    - memory.material.kept.v1
    - pull.changed.v1
    - repository.learning.requested.v1
    - repository.mining.requested.v1
    - repository.sources.read.v1
    - repository.upkeep.requested.v1
    - review.completed.v1
  signals:
    - memory.distillation.progressed.v1
    - review.superseded.v1
  hears:
    - memory.distillation.progressed.v1
  records:
    - backfill
    - learning-runs
    - learning-spend
    - pull-state
    - remarks
    - watched-repositories
  leases:
    - backfill
    - distillation
    - learning
    - pull-state
    - sweep
  deadLetters:
    - discard
    - list
