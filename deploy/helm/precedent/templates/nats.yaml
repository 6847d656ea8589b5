{{- if .Values.nats.bundled }}
{{- $users := .Files.Get "files/nats-users.conf" }}
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "precedent.metadata" (list $ "nats") | nindent 2 }}
data:
  nats-users.conf: |
    {{- $users | nindent 4 }}
---
{{ include "precedent.store" (list $ "nats" 4222 (sha256sum $users)) }}
          command: [nats-server]
          args: [--jetstream, --store_dir, /data, --http_port, '8222', --config, /etc/precedent/nats-users.conf]
          env:
            {{- range append (include "precedent.services" (list $ "nats") | fromYamlArray) "admin" }}
            {{- $key := printf "NATS_PASSWORD_%s" (upper .) }}
            {{- include "precedent.password" (list $ "nats" $key) | replace "- name: " "- name: RAW_" | nindent 12 }}
            # Unquoted, NATS would read one that starts with a digit as a number.
            - { name: {{ $key }}, value: '"$(RAW_{{ $key }})"' }
            {{- end }}
          startupProbe: { httpGet: { path: /healthz, port: 8222 }, periodSeconds: 2, timeoutSeconds: 5, failureThreshold: 300 }
          readinessProbe: { httpGet: { path: '/healthz?js-server-only=true', port: 8222 }, timeoutSeconds: 5 }
          livenessProbe: { httpGet: { path: '/healthz?js-enabled-only=true', port: 8222 }, periodSeconds: 30, timeoutSeconds: 5 }
          volumeMounts:
            - { name: data, mountPath: /data }
            - { name: config, mountPath: /etc/precedent, readOnly: true }
      volumes:
        - { name: config, configMap: { name: {{ include "precedent.name" . }}-nats } }
{{- end }}
