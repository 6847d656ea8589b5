{{- if .Values.redis.bundled }}
{{- $users := include "precedent.services" (list $ "redis") | fromYamlArray }}
{{ include "precedent.store" (list $ "redis" 6379 "") }}
          command: [redis-server]
          # Only a cache, so nothing is saved. Each service has a user, and keys of its own.
          args: [
            --save, '', --maxmemory, {{ .Values.redis.maxMemory }}, --maxmemory-policy, allkeys-lru, --protected-mode, 'no',
            {{- range $users }}
            --user, {{ . }}, 'on', '>$(REDIS_PASSWORD_{{ upper . }})', '~{{ . }}:*', +@read, +@write, -@dangerous, +info, +ping,
            {{- end }}
            --user, default, 'on', nopass, -@all, +ping
            ]
          env:
            {{- range $users }}
            {{- include "precedent.password" (list $ "redis" (printf "REDIS_PASSWORD_%s" (upper .))) | nindent 12 }}
            {{- end }}
          readinessProbe: { exec: { command: [redis-cli, ping] }, timeoutSeconds: 5 }
          livenessProbe: { tcpSocket: { port: redis }, periodSeconds: 30 }
{{- end }}
