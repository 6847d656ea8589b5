groups:
  - name: precedent
    rules:
      - alert: PrecedentServiceDown
        # A stopped container, or a pod that is not scheduled, is no target at all and has no `up`.
        expr: >-
          group by (service) (last_over_time(up{job="precedent"}[1d]))
          unless on (service) up{job="precedent"} == 1
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: No replica of a service answers.
          runbook: docs/runbook.md#precedentservicedown
      - alert: PrecedentBusUnreadable
        expr: >-
          max(up{job="precedent"}) == 1 unless count(precedent_dead_letters)
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: Services are running, but none can read the bus.
          runbook: docs/runbook.md#precedentbusunreadable
      - alert: PrecedentQueueStalled
        expr: >-
          max by (service, subject) (precedent_queue_waiting) > 0
          and sum by (service, subject) (increase(precedent_events_total[15m])) == 0
        for: 15m
        labels: { severity: critical }
        annotations:
          summary: Events wait, and none is being finished.
          runbook: docs/runbook.md#precedentqueuestalled
      - alert: PrecedentQueueSlow
        expr: >-
          histogram_quantile(0.5, sum by (le, service, subject) (rate(precedent_queue_wait_seconds_bucket[15m]))) > 300
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: Most events wait over five minutes.
          runbook: docs/runbook.md#precedentqueueslow
      - alert: PrecedentDeadLetters
        expr: >-
          max(precedent_dead_letters) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: A service gave up on an event.
          runbook: docs/runbook.md#precedentdeadletters
      - alert: PrecedentWebhooksRefused
        expr: >-
          sum by (host) (increase(precedent_webhooks_total{outcome=~"bad-signature|no-secret|malformed|too-large|not-stored"}[15m]))
          > 0.25 * sum by (host) (increase(precedent_webhooks_total[15m]))
          and sum by (host) (increase(precedent_webhooks_total{outcome=~"bad-signature|no-secret|malformed|too-large|not-stored"}[15m])) > 3
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Over a quarter of webhooks are refused.
          runbook: docs/runbook.md#precedentwebhooksrefused
      - alert: PrecedentReviewsFailing
        expr: >-
          sum(increase(precedent_reviews_total{status=~"failed|partial"}[30m]))
          > 0.25 * sum(increase(precedent_reviews_total[30m]))
          and sum(increase(precedent_reviews_total{status=~"failed|partial"}[30m])) > 3
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Over a quarter of reviews are partial or failed.
          runbook: docs/runbook.md#precedentreviewsfailing
      - alert: PrecedentModelFailing
        expr: >-
          sum(increase(precedent_model_calls_total{outcome=~"unavailable|denied|rejected|unusable"}[15m]))
          > 0.25 * sum(increase(precedent_model_calls_total[15m]))
          and sum(increase(precedent_model_calls_total{outcome=~"unavailable|denied|rejected|unusable"}[15m])) > 3
        for: 10m
        labels: { severity: critical }
        annotations:
          summary: Over a quarter of model calls fail.
          runbook: docs/runbook.md#precedentmodelfailing
      - alert: PrecedentHostFailing
        expr: >-
          sum by (api) (increase(precedent_host_requests_total{outcome=~"failed|denied|throttled"}[15m]))
          > 0.25 * sum by (api) (increase(precedent_host_requests_total[15m]))
          and sum by (api) (increase(precedent_host_requests_total{outcome=~"failed|denied|throttled"}[15m])) > 3
        for: 10m
        labels: { severity: critical }
        annotations:
          summary: Over a quarter of requests to a code host fail.
          runbook: docs/runbook.md#precedenthostfailing
      - alert: PrecedentSlackFailing
        expr: >-
          sum(increase(precedent_slack_calls_total{outcome=~"failed"}[15m]))
          > 0.25 * sum(increase(precedent_slack_calls_total[15m]))
          and sum(increase(precedent_slack_calls_total{outcome=~"failed"}[15m])) > 3
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Over a quarter of calls to Slack fail.
          runbook: docs/runbook.md#precedentslackfailing
      - alert: PrecedentHostQuotaLow
        expr: >-
          min by (api) (precedent_host_quota_ratio
          and on (instance, api) sum by (instance, api) (increase(precedent_host_requests_total[15m])) > 0) < 0.1
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Under a tenth of a host's rate limit is left.
          runbook: docs/runbook.md#precedenthostquotalow
      - alert: PrecedentDailyCapReached
        expr: >-
          sum(increase(precedent_model_calls_total{outcome="capped"}[30m])) > 0
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: A scope has reached its daily cap.
          runbook: docs/runbook.md#precedentdailycapreached
