# Which service gets which setting. A service gets no other, in the chart or under Compose.
# `secrets` come from a Secret and never from values; `stores` are the servers that it uses besides NATS.

everyService:
  settings:
    - PRECEDENT_LOG_LEVEL
    - PRECEDENT_ACK_WAIT_SECONDS
    - OTEL_EXPORTER_OTLP_ENDPOINT
    - OTEL_EXPORTER_OTLP_PROTOCOL
    - OTEL_EXPORTER_OTLP_TIMEOUT
    - OTEL_RESOURCE_ATTRIBUTES
    - OTEL_TRACES_SAMPLER
    - OTEL_TRACES_SAMPLER_ARG
  secrets: [OTEL_EXPORTER_OTLP_HEADERS]

services:
  ingest:
    stores: [redis]
    settings: [SLACK_API_URL]
    secrets:
      - GITHUB_WEBHOOK_SECRET
      - BITBUCKET_WEBHOOK_SECRET
      - GITEA_WEBHOOK_SECRET
      - SLACK_SIGNING_SECRET
      - SLACK_APP_TOKEN
  workflow:
    stores: []
    settings:
      - PRECEDENT_REPOSITORIES
      - PRECEDENT_REVIEW_DRAFTS
      - PRECEDENT_REVIEW_BOTS
      - PRECEDENT_POST_WITHOUT_MODEL
      - PRECEDENT_SWEEP_SECONDS
      - PRECEDENT_LEARN_FIRST_USD
      - PRECEDENT_LEARN_DAILY_USD
    secrets: []
  gateway:
    stores: [redis]
    settings:
      - GITHUB_API_URL
      - GITHUB_APP_ID
      - BITBUCKET_API_URL
      - BITBUCKET_EMAIL
      - GITEA_URL
      - PRECEDENT_TEACHERS
      - PRECEDENT_MIRROR_MEGABYTES
    secrets: [GITHUB_TOKEN, GITHUB_APP_PRIVATE_KEY, BITBUCKET_TOKEN, GITEA_TOKEN]
  memory:
    stores: [redis, qdrant]
    settings: [PRECEDENT_EMBEDDING_MODEL, HF_ENDPOINT]
    secrets: []
  cache:
    stores: [redis]
    settings: [PRECEDENT_CACHE_SIMILARITY, PRECEDENT_CACHE_DAYS]
    secrets: []
  graph:
    stores: [redis]
    settings: []
    secrets: []
  reasoning:
    stores: []
    settings:
      - PRECEDENT_DEPTH
      - PRECEDENT_REVIEW_CONCURRENCY
      - PRECEDENT_DAILY_CAP
      - PRECEDENT_RETENTION_DAYS
      - PRECEDENT_PROVIDER
      - PRECEDENT_MODEL
      - PRECEDENT_MODEL_PRICES
      - PRECEDENT_MODEL_EFFORT
      - PRECEDENT_MODEL_CONCURRENCY
      - PRECEDENT_MODEL_RETRIES
      - PRECEDENT_MODEL_TIMEOUT_SECONDS
      - PRECEDENT_MAX_OUTPUT_TOKENS
      - PRECEDENT_BUNDLE_TOKENS
      - ANTHROPIC_BASE_URL
      - OPENAI_BASE_URL
    secrets: [ANTHROPIC_API_KEY, OPENAI_API_KEY]
  notifier:
    stores: []
    settings:
      - SLACK_API_URL
      - PRECEDENT_SLACK_CHANNELS
      - PRECEDENT_SLACK_ANNOUNCE
      - PRECEDENT_TEACHERS
      - PRECEDENT_CONSOLE_URL
      - PRECEDENT_POST_WITHOUT_MODEL
    secrets: [SLACK_BOT_TOKEN]
  console:
    stores: [redis]
    settings:
      - PRECEDENT_CONSOLE_URL
      - PRECEDENT_ACCESS
      - PRECEDENT_SESSION_HOURS
      - PRECEDENT_TRUSTED_PROXIES
      - PRECEDENT_TRACE_URL
      - PRECEDENT_OIDC_ISSUER
      - PRECEDENT_OIDC_CLIENT_ID
      - PRECEDENT_OIDC_SCOPES
      - PRECEDENT_OIDC_GROUPS_CLAIM
    secrets: [PRECEDENT_ADMIN_TOKEN, PRECEDENT_OIDC_CLIENT_SECRET]
