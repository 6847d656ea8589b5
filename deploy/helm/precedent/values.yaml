# docs/deploying.md explains these.

image:
  # Required. No image is published: build the Dockerfile and push it to a registry of yours.
  repository: ''
  # The chart's appVersion if empty. A digest comes before a tag.
  tag: ''
  digest: ''
  pullPolicy: IfNotPresent
  pullSecrets: []

# Any of docs/configuration.md but secrets. Each goes only to the services that files/settings.yaml names.
settings: {}

# A Secret of yours, with keys named as the settings are. Each container is given only its own keys.
secretName: precedent

# Whether the chart makes up the passwords of the bundled stores. Turn it off where templates are rendered without
# a cluster to look in, as by Argo CD, and put them in the Secret above.
generatePasswords: true

# Each entry of `services` overrides these.
defaults:
  replicas: 2
  # How long a stopping pod may go on with its work. What is cut short goes to another replica.
  graceSeconds: 300
  resources:
    requests: { cpu: 100m, memory: 256Mi }
    limits: { memory: 1Gi }
  # Whether the network policy lets it use networkPolicy.outside.
  reachesOutside: false
  # With KEDA. Only for services that consume events.
  autoscaling: { enabled: false, maxReplicas: 10, waitingPerReplica: 4 }
  # For what `settings` does not cover, such as HTTPS_PROXY.
  extraEnv: []
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}

services:
  # Slack's Socket Mode needs reachesOutside here.
  ingest: { graceSeconds: 30 }
  # A run of distilling may be under way.
  workflow: { graceSeconds: 900 }
  gateway:
    reachesOutside: true
    resources: { requests: { cpu: 250m, memory: 512Mi }, limits: { memory: 2Gi } }
  memory:
    # To download the embedding model.
    reachesOutside: true
    graceSeconds: 900
    resources: { requests: { cpu: 250m, memory: 768Mi }, limits: { memory: 2Gi } }
  cache: { graceSeconds: 60 }
  graph:
    resources: { requests: { cpu: 250m, memory: 512Mi }, limits: { memory: 2Gi } }
  reasoning:
    reachesOutside: true
    graceSeconds: 1800
  notifier: { reachesOutside: true }
  # It reaches outside by itself once PRECEDENT_OIDC_ISSUER is set.
  console: { graceSeconds: 30 }

# Each gateway pod has its own, and they go with it.
mirrors:
  gigabytes: 20
  # Empty for the node's disk.
  storageClass: ''

embeddingModel:
  # A ReadWriteMany claim, mounted at /models. Without one, each memory pod downloads the model as it starts.
  existingClaim: ''

# A ConfigMap whose ca.crt holds every authority to trust: git uses it in place of the system's.
caConfigMap: ''

ingress:
  enabled: false
  className: ''
  # Either may be empty, and both may be the same.
  webhooksHost: ''
  consoleHost: ''
  # Empty where TLS ends before the ingress.
  tlsSecretName: ''
  annotations: {}

networkPolicy:
  enabled: true
  # Who may reach ingest and the console. Name your ingress controller; empty is anybody.
  ingressFrom: []
  # Who may reach every service, for /metrics. Empty is nobody.
  metricsFrom:
    - namespaceSelector: { matchLabels: { kubernetes.io/metadata.name: monitoring } }
  # Code hosts, the model, Slack, the model hub and the OIDC issuer: HTTPS, but not a cloud's link-local addresses.
  outside:
    - to:
        - ipBlock: { cidr: 0.0.0.0/0, except: [169.254.0.0/16] }
        - ipBlock: { cidr: '::/0', except: ['fe80::/10'] }
      ports: [{ port: 443 }]
  # Used once OTEL_EXPORTER_OTLP_ENDPOINT is set.
  telemetry:
    - to: [{ namespaceSelector: {} }]
      ports: [{ port: 4318 }]

# A bundled store is one pod. For any other, `egress` is how its users may reach it.
nats:
  bundled: true
  # Without a user: nats://host:4222 or tls://host:4222. The server must load files/nats-users.conf.
  url: ''
  egress: [{ ports: [{ port: 4222 }] }]
  image: nats:2.12.15-alpine
  storage: { size: 20Gi, storageClass: '' }
  resources: { requests: { cpu: 250m, memory: 512Mi }, limits: { memory: 2Gi } }

redis:
  # If not, REDIS_URL is a key of the Secret.
  bundled: true
  egress: [{ ports: [{ port: 6379 }] }]
  image: redis:7.4.9-alpine
  maxMemory: 512mb
  resources: { requests: { cpu: 50m, memory: 256Mi }, limits: { memory: 768Mi } }

qdrant:
  bundled: true
  # Its key, if it has one, is QDRANT_API_KEY in the Secret.
  url: ''
  egress: [{ ports: [{ port: 6333 }] }]
  image: qdrant/qdrant:v1.19.2
  storage: { size: 10Gi, storageClass: '' }
  resources: { requests: { cpu: 100m, memory: 512Mi }, limits: { memory: 2Gi } }

monitoring:
  # These two need the Prometheus Operator.
  podMonitor: false
  rules: false
  # ConfigMaps for Grafana's sidecar. They expect a data source whose uid is `prometheus`.
  dashboards: false
  # What your Prometheus selects monitors and rules by.
  labels: {}
  # Where KEDA asks for the depth of the queues.
  prometheusUrl: ''

backup:
  # A claim for the files, mounted at /backups in the admin pod and the job.
  existingClaim: ''
  # A cron expression. Empty is never.
  schedule: ''
  keepDays: 14
