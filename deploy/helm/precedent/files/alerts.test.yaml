# For `promtool test rules`: each alert fires on one history, and not on a near one.
rule_files: [alerts.yml]
tests:
  - interval: 1m
    input_series:
      - { series: 'up{job="precedent",service="memory"}', values: 0x90 }
      - { series: 'up{job="precedent",service="graph"}', values: 1x10 stale }
    alert_rule_test:
      - eval_time: 1h
        alertname: PrecedentServiceDown
        exp_alerts:
          - exp_labels: { severity: critical, service: memory }
            exp_annotations:
              summary: No replica of a service answers.
              runbook: docs/runbook.md#precedentservicedown
          - exp_labels: { severity: critical, service: graph }
            exp_annotations:
              summary: No replica of a service answers.
              runbook: docs/runbook.md#precedentservicedown
  - interval: 1m
    input_series:
      - { series: 'up{job="precedent",service="memory",instance="a"}', values: 0x90 }
      - { series: 'up{job="precedent",service="memory",instance="b"}', values: 1x90 }
    alert_rule_test:
      - { eval_time: 1h, alertname: PrecedentServiceDown }
  - interval: 1m
    input_series:
      - { series: 'up{job="precedent"}', values: 1x90 }
    alert_rule_test:
      - eval_time: 1h
        alertname: PrecedentBusUnreadable
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: Services are running, but none can read the bus.
              runbook: docs/runbook.md#precedentbusunreadable
  - interval: 1m
    input_series:
      - { series: 'up{job="precedent"}', values: 1x90 }
      - { series: 'precedent_dead_letters', values: 0x90 }
    alert_rule_test:
      - { eval_time: 1h, alertname: PrecedentBusUnreadable }
  - interval: 1m
    input_series:
      - { series: 'precedent_queue_waiting{service="workflow",subject="s"}', values: 5x90 }
      - { series: 'precedent_events_total{service="workflow",subject="s"}', values: 5x90 }
    alert_rule_test:
      - eval_time: 1h
        alertname: PrecedentQueueStalled
        exp_alerts:
          - exp_labels: { severity: critical, service: workflow, subject: s }
            exp_annotations:
              summary: Events wait, and none is being finished.
              runbook: docs/runbook.md#precedentqueuestalled
  - interval: 1m
    input_series:
      - { series: 'precedent_queue_waiting{service="workflow",subject="s"}', values: 5x90 }
      - { series: 'precedent_events_total{service="workflow",subject="s"}', values: 0+10x90 }
    alert_rule_test:
      - { eval_time: 1h, alertname: PrecedentQueueStalled }
  - interval: 1m
    input_series:
      - {
          series: 'precedent_queue_wait_seconds_bucket{service="reasoning",subject="s",le="300"}',
          values: 0x90,
        }
      - {
          series: 'precedent_queue_wait_seconds_bucket{service="reasoning",subject="s",le="900"}',
          values: 0+10x90,
        }
      - {
          series: 'precedent_queue_wait_seconds_bucket{service="reasoning",subject="s",le="+Inf"}',
          values: 0+10x90,
        }
    alert_rule_test:
      - eval_time: 1h
        alertname: PrecedentQueueSlow
        exp_alerts:
          - exp_labels: { severity: warning, service: reasoning, subject: s }
            exp_annotations:
              summary: Most events wait over five minutes.
              runbook: docs/runbook.md#precedentqueueslow
  - interval: 1m
    input_series:
      - {
          series: 'precedent_queue_wait_seconds_bucket{service="reasoning",subject="s",le="300"}',
          values: 0+10x90,
        }
      - {
          series: 'precedent_queue_wait_seconds_bucket{service="reasoning",subject="s",le="+Inf"}',
          values: 0+10x90,
        }
    alert_rule_test:
      - { eval_time: 1h, alertname: PrecedentQueueSlow }
  - interval: 1m
    input_series:
      - { series: 'precedent_dead_letters', values: 1x90 }
    alert_rule_test:
      - eval_time: 1h
        alertname: PrecedentDeadLetters
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: A service gave up on an event.
              runbook: docs/runbook.md#precedentdeadletters
  - interval: 1m
    input_series:
      - { series: 'precedent_dead_letters', values: 0x90 }
    alert_rule_test:
      - { eval_time: 1h, alertname: PrecedentDeadLetters }
  - interval: 1m
    input_series:
      - { series: 'precedent_webhooks_total{outcome="bad-signature",host="github"}', values: 0+10x90 }
      - { series: 'precedent_webhooks_total{outcome="accepted",host="github"}', values: 0+10x90 }
    alert_rule_test:
      - eval_time: 1h
        alertname: PrecedentWebhooksRefused
        exp_alerts:
          - exp_labels: { severity: warning, host: github }
            exp_annotations:
              summary: Over a quarter of webhooks are refused.
              runbook: docs/runbook.md#precedentwebhooksrefused
  - interval: 1m
    input_series:
      - { series: 'precedent_webhooks_total{outcome="bad-signature",host="github"}', values: 0+10x90 }
      - { series: 'precedent_webhooks_total{outcome="accepted",host="github"}', values: 0+100x90 }
    alert_rule_test:
      - { eval_time: 1h, alertname: PrecedentWebhooksRefused }
  - interval: 1m
    input_series:
      - { series: 'precedent_reviews_total{status="failed"}', values: 0+10x90 }
      - { series: 'precedent_reviews_total{status="complete"}', values: 0+10x90 }
    alert_rule_test:
      - eval_time: 1h
        alertname: PrecedentReviewsFailing
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: Over a quarter of reviews are partial or failed.
              runbook: docs/runbook.md#precedentreviewsfailing
  - interval: 1m
    input_series:
      - { series: 'precedent_reviews_total{status="failed"}', values: 0+10x90 }
      - { series: 'precedent_reviews_total{status="complete"}', values: 0+100x90 }
    alert_rule_test:
      - { eval_time: 1h, alertname: PrecedentReviewsFailing }
  - interval: 1m
    input_series:
      - { series: 'precedent_model_calls_total{outcome="denied"}', values: 0+10x90 }
      - { series: 'precedent_model_calls_total{outcome="answered"}', values: 0+10x90 }
    alert_rule_test:
      - eval_time: 1h
        alertname: PrecedentModelFailing
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: Over a quarter of model calls fail.
              runbook: docs/runbook.md#precedentmodelfailing
  - interval: 1m
    input_series:
      - { series: 'precedent_model_calls_total{outcome="denied"}', values: 0+10x90 }
      - { series: 'precedent_model_calls_total{outcome="answered"}', values: 0+100x90 }
    alert_rule_test:
      - { eval_time: 1h, alertname: PrecedentModelFailing }
  - interval: 1m
    input_series:
      - { series: 'precedent_host_requests_total{outcome="failed",api="GitHub"}', values: 0+10x90 }
      - { series: 'precedent_host_requests_total{outcome="ok",api="GitHub"}', values: 0+10x90 }
    alert_rule_test:
      - eval_time: 1h
        alertname: PrecedentHostFailing
        exp_alerts:
          - exp_labels: { severity: critical, api: GitHub }
            exp_annotations:
              summary: Over a quarter of requests to a code host fail.
              runbook: docs/runbook.md#precedenthostfailing
  - interval: 1m
    input_series:
      - { series: 'precedent_host_requests_total{outcome="failed",api="GitHub"}', values: 0+10x90 }
      - { series: 'precedent_host_requests_total{outcome="ok",api="GitHub"}', values: 0+100x90 }
    alert_rule_test:
      - { eval_time: 1h, alertname: PrecedentHostFailing }
  - interval: 1m
    input_series:
      - { series: 'precedent_slack_calls_total{outcome="failed"}', values: 0+10x90 }
      - { series: 'precedent_slack_calls_total{outcome="ok"}', values: 0+10x90 }
    alert_rule_test:
      - eval_time: 1h
        alertname: PrecedentSlackFailing
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: Over a quarter of calls to Slack fail.
              runbook: docs/runbook.md#precedentslackfailing
  - interval: 1m
    input_series:
      - { series: 'precedent_slack_calls_total{outcome="failed"}', values: 0+10x90 }
      - { series: 'precedent_slack_calls_total{outcome="ok"}', values: 0+100x90 }
    alert_rule_test:
      - { eval_time: 1h, alertname: PrecedentSlackFailing }
  - interval: 1m
    input_series:
      - { series: 'precedent_host_quota_ratio{api="GitHub",instance="a"}', values: 0.05x90 }
      - { series: 'precedent_host_requests_total{api="GitHub",instance="a"}', values: 0+10x90 }
    alert_rule_test:
      - eval_time: 1h
        alertname: PrecedentHostQuotaLow
        exp_alerts:
          - exp_labels: { severity: warning, api: GitHub }
            exp_annotations:
              summary: Under a tenth of a host's rate limit is left.
              runbook: docs/runbook.md#precedenthostquotalow
  - interval: 1m
    input_series:
      - { series: 'precedent_host_quota_ratio{api="GitHub",instance="a"}', values: 0.05x90 }
      - { series: 'precedent_host_requests_total{api="GitHub",instance="a"}', values: 5x90 }
    alert_rule_test:
      - { eval_time: 1h, alertname: PrecedentHostQuotaLow }
  - interval: 1m
    input_series:
      - { series: 'precedent_model_calls_total{outcome="capped"}', values: 0+10x90 }
    alert_rule_test:
      - eval_time: 1h
        alertname: PrecedentDailyCapReached
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: A scope has reached its daily cap.
              runbook: docs/runbook.md#precedentdailycapreached
  - interval: 1m
    input_series:
      - { series: 'precedent_model_calls_total{outcome="capped"}', values: 5x90 }
    alert_rule_test:
      - { eval_time: 1h, alertname: PrecedentDailyCapReached }
