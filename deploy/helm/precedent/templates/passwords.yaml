{{- if and .Values.generatePasswords (or .Values.nats.bundled .Values.redis.bundled .Values.qdrant.bundled) }}
{{- $keys := list "NATS_PASSWORD_ADMIN" "QDRANT_API_KEY" }}
{{- range $store := list "nats" "redis" }}
{{- range include "precedent.services" (list $ $store) | fromYamlArray }}
{{- $keys = append $keys (printf "%s_PASSWORD_%s" $store . | upper) }}
{{- end }}
{{- end }}
{{- $kept := (lookup "v1" "Secret" .Release.Namespace (printf "%s-passwords" (include "precedent.name" .))).data | default dict }}
apiVersion: v1
kind: Secret
metadata:
  {{- include "precedent.metadata" (list $ "passwords") | nindent 2 }}
data:
  {{- range $keys }}
  {{ . }}: {{ get $kept . | default (randAlphaNum 40 | b64enc) | quote }}
  {{- end }}
{{- end }}
