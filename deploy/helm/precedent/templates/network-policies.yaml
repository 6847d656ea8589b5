{{- define "precedent.policyFor" -}}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "precedent.metadata" . | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "precedent.selector" . | nindent 6 }}
  policyTypes: [Ingress, Egress]
{{- end -}}

{{- if .Values.networkPolicy.enabled }}
{{- $policy := .Values.networkPolicy }}
{{- $ports := dict "nats" 4222 "redis" 6379 "qdrant" 6333 }}
{{- $http := list (dict "port" 8080) }}
{{- /* To any address, since a node's own DNS cache is no pod. */}}
{{- $dns := dict "ports" (list (dict "port" 53 "protocol" "UDP") (dict "port" 53 "protocol" "TCP")) }}

{{- $reaching := dict }}
{{- range $store, $port := $ports }}
{{- $rules := (get $.Values $store).egress }}
{{- if (get $.Values $store).bundled }}
{{- $pods := dict "podSelector" (dict "matchLabels" (include "precedent.selector" (list $ $store) | fromYaml)) }}
{{- $rules = list (dict "to" (list $pods) "ports" (list (dict "port" $port))) }}
---
{{ include "precedent.policyFor" (list $ $store) }}
  ingress:
    - ports: [{ port: {{ $port }} }]
      from:
        {{- $users := include "precedent.services" (list $ $store) | fromYamlArray }}
        {{- range ternary (concat $users (list "admin" "backup")) $users (eq $store "nats") }}
        - podSelector: { matchLabels: {{ include "precedent.selector" (list $ .) | fromYaml | toJson }} }
        {{- end }}
{{- end }}
{{- $_ := set $reaching $store $rules }}
{{- end }}

{{- range $name := include "precedent.services" (list $ "") | fromYamlArray }}
{{- $service := include "precedent.service" (list $ $name) | fromYaml }}
{{- $in := list }}
{{- if has $name (list "ingest" "console") }}
{{- $in = append $in (dict "from" $policy.ingressFrom "ports" $http) }}
{{- end }}
{{- with $policy.metricsFrom }}
{{- $in = append $in (dict "from" . "ports" $http) }}
{{- end }}
{{- $out := prepend $reaching.nats $dns }}
{{- range $service.stores }}
{{- $out = concat $out (get $reaching .) }}
{{- end }}
{{- if $.Values.settings.OTEL_EXPORTER_OTLP_ENDPOINT }}
{{- $out = concat $out $policy.telemetry }}
{{- end }}
{{- if or $service.reachesOutside (and (eq $name "console") $.Values.settings.PRECEDENT_OIDC_ISSUER) }}
{{- $out = concat $out $policy.outside }}
{{- end }}
---
{{ include "precedent.policyFor" (list $ $name) }}
  ingress: {{- toYaml $in | nindent 4 }}
  egress: {{- toYaml $out | nindent 4 }}
{{- end }}

{{- range list "admin" "backup" }}
---
{{ include "precedent.policyFor" (list $ .) }}
  egress: {{- prepend $reaching.nats $dns | toYaml | nindent 4 }}
{{- end }}
{{- end }}
