{{/* A store's password, from the generated Secret or the operator's. Takes (list $ store key). */}}
{{- define "precedent.password" -}}
{{- $ := first . -}}
{{- $isBundled := (get $.Values (index . 1)).bundled -}}
- name: {{ last . }}
  valueFrom:
    secretKeyRef:
      name: {{ ternary (printf "%s-passwords" (include "precedent.name" $)) $.Values.secretName (and $isBundled $.Values.generatePasswords) | quote }}
      key: {{ last . }}
      optional: {{ and (not $isBundled) (eq (last .) "QDRANT_API_KEY") }}
{{- end -}}

{{- define "precedent.natsEnv" -}}
{{- $ := first . -}}
{{- $key := printf "NATS_PASSWORD_%s" (upper (last .)) -}}
{{- $url := ternary (printf "nats://%s-nats:4222" (include "precedent.name" $)) $.Values.nats.url $.Values.nats.bundled -}}
{{ include "precedent.password" (list $ "nats" $key) }}
- name: NATS_URL
  value: {{ replace "://" (printf "://precedent-%s:$(%s)@" (last .) $key) $url | quote }}
{{- if $.Values.caConfigMap }}
- { name: NODE_EXTRA_CA_CERTS, value: /etc/precedent/ca/ca.crt }
- { name: GIT_SSL_CAINFO, value: /etc/precedent/ca/ca.crt }
{{- end }}
{{- end -}}

{{- define "precedent.redisEnv" -}}
{{- $ := first . -}}
{{- if $.Values.redis.bundled -}}
{{- $key := printf "REDIS_PASSWORD_%s" (upper (last .)) -}}
{{ include "precedent.password" (list $ "redis" $key) }}
- name: REDIS_URL
  value: redis://{{ last . }}:$({{ $key }})@{{ include "precedent.name" $ }}-redis:6379?namespace={{ last . }}
{{- else -}}
{{ include "precedent.password" (list $ "redis" "REDIS_URL") }}
{{- end -}}
{{- end -}}

{{- define "precedent.qdrantEnv" -}}
{{- $ := first . -}}
{{ include "precedent.password" (list $ "qdrant" "QDRANT_API_KEY") }}
- name: QDRANT_URL
  value: {{ ternary (printf "http://%s-qdrant:6333" (include "precedent.name" $)) $.Values.qdrant.url $.Values.qdrant.bundled | quote }}
{{- end -}}

{{/* The operator's settings, over those that follow from other values. */}}
{{- define "precedent.settings" -}}
{{- /* Mirrors are evicted after a fetch, so the volume keeps room for one. */ -}}
{{- $implied := dict "PRECEDENT_MIRROR_MEGABYTES" (mul .Values.mirrors.gigabytes 700) -}}
{{- if and .Values.ingress.enabled .Values.ingress.consoleHost -}}
{{- $_ := set $implied "PRECEDENT_CONSOLE_URL" (printf "https://%s" .Values.ingress.consoleHost) -}}
{{- $_ := set $implied "PRECEDENT_TRUSTED_PROXIES" 1 -}}
{{- end -}}
{{- range $name, $value := .Values.settings -}}
{{- $_ := set $implied $name $value -}}
{{- end -}}
{{- toYaml $implied -}}
{{- end -}}

{{- define "precedent.env" -}}
{{- $ := first . -}}
{{- $service := include "precedent.service" . | fromYaml -}}
{{ include "precedent.natsEnv" . }}
{{- range $service.stores }}
{{ include (printf "precedent.%sEnv" .) (list $ $service.name) }}
{{- end }}
{{- range $name, $value := include "precedent.settings" $ | fromYaml }}
{{- if has $name $service.settings }}
- name: {{ $name }}
  {{- /* As JSON, a large number has no exponent. Kubernetes reads $$ as $, and would expand $(NAME). */}}
  value: {{ ternary $value (toJson $value) (kindIs "string" $value) | replace "$" "$$" | quote }}
{{- end }}
{{- end }}
{{- range $service.secrets }}
- name: {{ . }}
  valueFrom:
    secretKeyRef:
      name: {{ $.Values.secretName | quote }}
      key: {{ . }}
      {{- /* One key is required, so that a Secret that is missing or misnamed shows at once. */}}
      optional: {{ or (ne . "PRECEDENT_ADMIN_TOKEN") (not (empty $.Values.settings.PRECEDENT_OIDC_ISSUER)) }}
{{- end }}
{{- range $service.extraEnv }}
- {{ toJson . }}
{{- end }}
{{- end -}}
