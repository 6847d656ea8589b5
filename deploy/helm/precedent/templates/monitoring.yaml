{{- define "precedent.monitored" -}}
{{- $metadata := include "precedent.metadata" . | fromYaml -}}
{{- $_ := merge $metadata.labels (first .).Values.monitoring.labels -}}
{{- toYaml $metadata -}}
{{- end -}}

{{- if .Values.monitoring.podMonitor }}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  {{- include "precedent.monitored" (list $ "services") | nindent 2 }}
spec:
  selector:
    matchLabels:
      {{- include "precedent.ofRelease" . | nindent 6 }}
    matchExpressions:
      - { key: app.kubernetes.io/component, operator: In, values: {{ include "precedent.services" (list $ "") | fromYamlArray | toJson }} }
  podMetricsEndpoints:
    - port: http
      path: /metrics
      # Some metrics name their service themselves.
      honorLabels: true
      relabelings:
        - { action: replace, sourceLabels: [__meta_kubernetes_pod_label_app_kubernetes_io_component], targetLabel: service }
        - { action: replace, replacement: precedent, targetLabel: job }
{{- end }}

{{- if .Values.monitoring.rules }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- include "precedent.monitored" (list $ "alerts") | nindent 2 }}
spec:
  {{- /* One Prometheus may watch several releases, and a healthy one must not hide another's fault. */}}
  {{- $alerts := .Files.Get "files/alerts.yml" | required "The chart lacks files/alerts.yml." | fromYaml }}
  {{- $here := printf "namespace=%q" .Release.Namespace }}
  {{- range (first $alerts.groups).rules }}
  {{- $expr := regexReplaceAll `\b(precedent_\w+|up)\b(?:\{(.*?)\})?` .expr (printf "${1}{%s,${2}}" $here) }}
  {{- $_ := set . "expr" (replace ",}" "}" $expr) }}
  {{- $_ := set .labels "namespace" $.Release.Namespace }}
  {{- end }}
  {{- toYaml $alerts | nindent 2 }}
{{- end }}

{{- if .Values.monitoring.dashboards }}
{{- range $path, $_ := .Files.Glob "files/dashboards/*.json" }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "precedent.metadata" (list $ (printf "dashboard-%s" (base $path | trimSuffix ".json"))) | nindent 2 }}
    grafana_dashboard: '1'
data:
  precedent-{{ base $path }}: {{ $.Files.Get $path | toJson }}
{{- end }}
{{- end }}
