# Every service apart, with its stores, traces and dashboards. Run deploy/compose/new-env, then
# `docker compose build && docker compose up --wait`. A variable with no value here is passed on from .env.
name: precedent

x-confined: &confined
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']
  networks: [inside]
  logging: { driver: local }

x-service: &service
  <<: *confined
  image: precedent:local
  pull_policy: never
  read_only: true
  tmpfs: [/tmp]
  # Unnamed, so that each replica has its own.
  volumes: [/data]
  networks: [inside, outside]
  stop_grace_period: 5m
  healthcheck: { test: [CMD, node, bin/ready.mjs], interval: 10s, timeout: 5s, start_period: 60s }

x-every-service: &every-service
  PRECEDENT_LOG_LEVEL:
  PRECEDENT_ACK_WAIT_SECONDS:
  OTEL_EXPORTER_OTLP_ENDPOINT: ${OTEL_EXPORTER_OTLP_ENDPOINT-http://collector:4318}
  OTEL_EXPORTER_OTLP_PROTOCOL:
  OTEL_EXPORTER_OTLP_TIMEOUT:
  OTEL_RESOURCE_ATTRIBUTES:
  OTEL_TRACES_SAMPLER:
  OTEL_TRACES_SAMPLER_ARG:
  OTEL_EXPORTER_OTLP_HEADERS:

x-healthy: &healthy { condition: service_healthy }
x-often: &often { interval: 5s, timeout: 5s, retries: 24 }

services:
  ingest:
    <<: *service
    # Built once, here, for all nine.
    build: .
    command: [node, apps/ingest/dist/main.js]
    stop_grace_period: 30s
    ports: ['127.0.0.1:8081:8080']
    depends_on: { nats: *healthy, redis: *healthy }
    environment:
      <<: *every-service
      NATS_URL: nats://precedent-ingest:${NATS_PASSWORD_INGEST}@nats:4222
      REDIS_URL: redis://ingest:${REDIS_PASSWORD_INGEST}@redis:6379?namespace=ingest
      SLACK_API_URL:
      GITHUB_WEBHOOK_SECRET:
      BITBUCKET_WEBHOOK_SECRET:
      GITEA_WEBHOOK_SECRET:
      SLACK_SIGNING_SECRET:
      SLACK_APP_TOKEN:

  workflow:
    <<: *service
    command: [node, apps/workflow/dist/main.js]
    stop_grace_period: 15m
    networks: [inside]
    depends_on: { nats: *healthy }
    environment:
      <<: *every-service
      NATS_URL: nats://precedent-workflow:${NATS_PASSWORD_WORKFLOW}@nats:4222
      PRECEDENT_REPOSITORIES:
      PRECEDENT_REVIEW_DRAFTS:
      PRECEDENT_REVIEW_BOTS:
      PRECEDENT_POST_WITHOUT_MODEL:
      PRECEDENT_SWEEP_SECONDS:
      PRECEDENT_LEARN_FIRST_USD:
      PRECEDENT_LEARN_DAILY_USD:

  gateway:
    <<: *service
    command: [node, apps/gateway/dist/main.js]
    depends_on: { nats: *healthy, redis: *healthy }
    environment:
      <<: *every-service
      NATS_URL: nats://precedent-gateway:${NATS_PASSWORD_GATEWAY}@nats:4222
      REDIS_URL: redis://gateway:${REDIS_PASSWORD_GATEWAY}@redis:6379?namespace=gateway
      GITHUB_API_URL:
      GITHUB_APP_ID:
      BITBUCKET_API_URL:
      BITBUCKET_EMAIL:
      GITEA_URL:
      PRECEDENT_TEACHERS:
      PRECEDENT_MIRROR_MEGABYTES:
      GITHUB_TOKEN:
      GITHUB_APP_PRIVATE_KEY:
      BITBUCKET_TOKEN:
      GITEA_TOKEN:

  memory:
    <<: *service
    command: [node, apps/memory/dist/main.js]
    stop_grace_period: 15m
    volumes: [/data, 'models:/models']
    depends_on: { nats: *healthy, redis: *healthy, qdrant: *healthy }
    environment:
      <<: *every-service
      NATS_URL: nats://precedent-memory:${NATS_PASSWORD_MEMORY}@nats:4222
      REDIS_URL: redis://memory:${REDIS_PASSWORD_MEMORY}@redis:6379?namespace=memory
      QDRANT_URL: http://qdrant:6333
      QDRANT_API_KEY:
      PRECEDENT_EMBEDDING_MODEL:
      HF_ENDPOINT:

  cache:
    <<: *service
    command: [node, apps/cache/dist/main.js]
    stop_grace_period: 1m
    networks: [inside]
    depends_on: { nats: *healthy, redis: *healthy }
    environment:
      <<: *every-service
      NATS_URL: nats://precedent-cache:${NATS_PASSWORD_CACHE}@nats:4222
      REDIS_URL: redis://cache:${REDIS_PASSWORD_CACHE}@redis:6379?namespace=cache
      PRECEDENT_CACHE_SIMILARITY:
      PRECEDENT_CACHE_DAYS:

  graph:
    <<: *service
    command: [node, apps/graph/dist/main.js]
    networks: [inside]
    depends_on: { nats: *healthy, redis: *healthy }
    environment:
      <<: *every-service
      NATS_URL: nats://precedent-graph:${NATS_PASSWORD_GRAPH}@nats:4222
      REDIS_URL: redis://graph:${REDIS_PASSWORD_GRAPH}@redis:6379?namespace=graph

  reasoning:
    <<: *service
    command: [node, apps/reasoning/dist/main.js]
    stop_grace_period: 30m
    depends_on: { nats: *healthy }
    environment:
      <<: *every-service
      NATS_URL: nats://precedent-reasoning:${NATS_PASSWORD_REASONING}@nats:4222
      PRECEDENT_DEPTH:
      PRECEDENT_REVIEW_CONCURRENCY:
      PRECEDENT_DAILY_CAP:
      PRECEDENT_RETENTION_DAYS:
      PRECEDENT_PROVIDER:
      PRECEDENT_MODEL:
      PRECEDENT_MODEL_PRICES:
      PRECEDENT_MODEL_EFFORT:
      PRECEDENT_MODEL_CONCURRENCY:
      PRECEDENT_MODEL_RETRIES:
      PRECEDENT_MODEL_TIMEOUT_SECONDS:
      PRECEDENT_MAX_OUTPUT_TOKENS:
      PRECEDENT_BUNDLE_TOKENS:
      ANTHROPIC_BASE_URL:
      OPENAI_BASE_URL:
      ANTHROPIC_API_KEY:
      OPENAI_API_KEY:

  notifier:
    <<: *service
    command: [node, apps/notifier/dist/main.js]
    depends_on: { nats: *healthy }
    environment:
      <<: *every-service
      NATS_URL: nats://precedent-notifier:${NATS_PASSWORD_NOTIFIER}@nats:4222
      SLACK_API_URL:
      PRECEDENT_SLACK_CHANNELS:
      PRECEDENT_SLACK_ANNOUNCE:
      PRECEDENT_TEACHERS:
      PRECEDENT_CONSOLE_URL: ${PRECEDENT_CONSOLE_URL:-http://localhost:8080}
      PRECEDENT_POST_WITHOUT_MODEL:
      SLACK_BOT_TOKEN:

  console:
    <<: *service
    command: [node, apps/console/dist/main.js]
    stop_grace_period: 30s
    ports: ['127.0.0.1:8080:8080']
    depends_on: { nats: *healthy, redis: *healthy }
    environment:
      <<: *every-service
      NATS_URL: nats://precedent-console:${NATS_PASSWORD_CONSOLE}@nats:4222
      REDIS_URL: redis://console:${REDIS_PASSWORD_CONSOLE}@redis:6379?namespace=console
      PRECEDENT_CONSOLE_URL: ${PRECEDENT_CONSOLE_URL:-http://localhost:8080}
      PRECEDENT_ACCESS:
      PRECEDENT_SESSION_HOURS:
      PRECEDENT_TRUSTED_PROXIES:
      PRECEDENT_TRACE_URL: ${PRECEDENT_TRACE_URL:-http://localhost:16686/trace/{traceId}}
      PRECEDENT_OIDC_ISSUER:
      PRECEDENT_OIDC_CLIENT_ID:
      PRECEDENT_OIDC_SCOPES:
      PRECEDENT_OIDC_GROUPS_CLAIM:
      PRECEDENT_ADMIN_TOKEN:
      PRECEDENT_OIDC_CLIENT_SECRET:

  # For backups, restores and dead letters: docker compose run --rm admin precedent dead-letters list
  admin:
    <<: *service
    profiles: [admin]
    command: [precedent, --help]
    restart: 'no'
    networks: [inside]
    healthcheck: { disable: true }
    volumes: [/data, 'backups:/backups']
    depends_on: { nats: *healthy }
    environment:
      NATS_URL: nats://precedent-admin:${NATS_PASSWORD_ADMIN}@nats:4222
      PRECEDENT_RETENTION_DAYS:

  nats:
    <<: *confined
    image: nats:2.12.15-alpine
    command: nats-server --jetstream --store_dir /data --http_port 8222 --config /etc/precedent/nats-users.conf
    read_only: true
    volumes: ['nats:/data', './deploy/helm/precedent/files:/etc/precedent:ro']
    healthcheck: { <<: *often, test: 'wget -qO- http://127.0.0.1:8222/healthz' }
    # Unquoted, NATS would read one that starts with a digit as a number.
    environment:
      NATS_PASSWORD_ADMIN: '"${NATS_PASSWORD_ADMIN:?run deploy/compose/new-env}"'
      NATS_PASSWORD_INGEST: '"${NATS_PASSWORD_INGEST:?run deploy/compose/new-env}"'
      NATS_PASSWORD_WORKFLOW: '"${NATS_PASSWORD_WORKFLOW:?run deploy/compose/new-env}"'
      NATS_PASSWORD_GATEWAY: '"${NATS_PASSWORD_GATEWAY:?run deploy/compose/new-env}"'
      NATS_PASSWORD_MEMORY: '"${NATS_PASSWORD_MEMORY:?run deploy/compose/new-env}"'
      NATS_PASSWORD_CACHE: '"${NATS_PASSWORD_CACHE:?run deploy/compose/new-env}"'
      NATS_PASSWORD_GRAPH: '"${NATS_PASSWORD_GRAPH:?run deploy/compose/new-env}"'
      NATS_PASSWORD_REASONING: '"${NATS_PASSWORD_REASONING:?run deploy/compose/new-env}"'
      NATS_PASSWORD_NOTIFIER: '"${NATS_PASSWORD_NOTIFIER:?run deploy/compose/new-env}"'
      NATS_PASSWORD_CONSOLE: '"${NATS_PASSWORD_CONSOLE:?run deploy/compose/new-env}"'

  redis:
    <<: *confined
    image: redis:7.4.9-alpine
    user: redis
    read_only: true
    # Only a cache, so nothing is saved. Each service has a user, and keys of its own.
    command: >-
      redis-server --save '' --maxmemory 512mb --maxmemory-policy allkeys-lru --protected-mode no
      --user ingest on '>${REDIS_PASSWORD_INGEST:?run deploy/compose/new-env}' '~ingest:*' +@read +@write -@dangerous +info +ping
      --user gateway on '>${REDIS_PASSWORD_GATEWAY:?run deploy/compose/new-env}' '~gateway:*' +@read +@write -@dangerous +info +ping
      --user memory on '>${REDIS_PASSWORD_MEMORY:?run deploy/compose/new-env}' '~memory:*' +@read +@write -@dangerous +info +ping
      --user cache on '>${REDIS_PASSWORD_CACHE:?run deploy/compose/new-env}' '~cache:*' +@read +@write -@dangerous +info +ping
      --user graph on '>${REDIS_PASSWORD_GRAPH:?run deploy/compose/new-env}' '~graph:*' +@read +@write -@dangerous +info +ping
      --user console on '>${REDIS_PASSWORD_CONSOLE:?run deploy/compose/new-env}' '~console:*' +@read +@write -@dangerous +info +ping
      --user default on nopass -@all +ping
    healthcheck: { <<: *often, test: 'redis-cli ping | grep -q PONG' }

  qdrant:
    <<: *confined
    image: qdrant/qdrant:v1.19.2
    volumes: ['qdrant:/qdrant/storage']
    # The image has no HTTP client.
    healthcheck: { <<: *often, test: [CMD, bash, -c, ': > /dev/tcp/127.0.0.1/6333'] }
    environment:
      QDRANT__SERVICE__API_KEY: ${QDRANT_API_KEY:?run deploy/compose/new-env}
      QDRANT__TELEMETRY_DISABLED: 'true'

  collector:
    <<: *confined
    # The image has no program but its own, so one is added for the health check.
    build:
      context: deploy/compose
      dockerfile_inline: |
        FROM otel/opentelemetry-collector:0.149.0
        COPY --from=busybox:1.37.0-musl /bin/busybox /busybox
    command: [--config, /etc/collector.yml]
    volumes: ['./deploy/compose/collector.yml:/etc/collector.yml:ro']
    healthcheck: { <<: *often, test: [CMD, /busybox, wget, -qO-, 'http://127.0.0.1:13133'] }
    depends_on: { jaeger: *healthy }

  # It keeps traces in memory, so a restart loses them.
  jaeger:
    <<: *confined
    image: jaegertracing/jaeger:2.19.0
    networks: [inside, outside]
    ports: ['127.0.0.1:16686:16686']
    healthcheck: { <<: *often, test: 'wget -qO /dev/null http://127.0.0.1:16686' }

  prometheus:
    <<: *confined
    image: prom/prometheus:v3.5.0
    networks: [inside, outside]
    ports: ['127.0.0.1:9090:9090']
    volumes:
      - prometheus:/prometheus
      - ./deploy/compose/prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ./deploy/helm/precedent/files:/etc/precedent:ro
    healthcheck: { <<: *often, test: 'wget -qO- http://127.0.0.1:9090/-/ready' }

  grafana:
    <<: *confined
    image: grafana/grafana:12.4.10
    networks: [inside, outside]
    ports: ['127.0.0.1:3000:3000']
    volumes:
      - grafana:/var/lib/grafana
      - ./deploy/compose/grafana:/etc/grafana/provisioning:ro
      - ./deploy/helm/precedent/files:/etc/precedent:ro
    healthcheck: { <<: *often, test: 'wget -qO- http://127.0.0.1:3000/api/health' }
    depends_on: { prometheus: *healthy }
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?run deploy/compose/new-env}
      GF_ANALYTICS_REPORTING_ENABLED: 'false'
      GF_ANALYTICS_CHECK_FOR_UPDATES: 'false'

networks:
  inside: { internal: true }
  outside: {}

volumes: { nats: {}, qdrant: {}, models: {}, backups: {}, prometheus: {}, grafana: {} }
