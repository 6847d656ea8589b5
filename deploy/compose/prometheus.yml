global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [/etc/precedent/alerts*.yml]

scrape_configs:
  - job_name: precedent
    # Some metrics name their service themselves.
    honor_labels: true
    # By address, so that each replica is a target.
    dns_sd_configs:
      - names: [ingest, workflow, gateway, memory, cache, graph, reasoning, notifier, console]
        type: A
        port: 8080
    relabel_configs:
      - source_labels: [__meta_dns_name]
        target_label: service
