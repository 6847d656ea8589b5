receivers:
  otlp:
    protocols:
      http: { endpoint: '0.0.0.0:4318' }

processors:
  memory_limiter: { check_interval: 1s, limit_mib: 400 }
  batch: {}

exporters:
  otlp_grpc/jaeger:
    endpoint: jaeger:4317
    tls: { insecure: true }

extensions:
  health_check: { endpoint: '127.0.0.1:13133' }

service:
  extensions: [health_check]
  pipelines:
    traces: { receivers: [otlp], processors: [memory_limiter, batch], exporters: [otlp_grpc/jaeger] }
