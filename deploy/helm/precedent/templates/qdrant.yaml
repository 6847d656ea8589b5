{{- if .Values.qdrant.bundled }}
{{ include "precedent.store" (list $ "qdrant" 6333 "") }}
          env:
            {{- include "precedent.password" (list $ "qdrant" "QDRANT_API_KEY") | nindent 12 }}
            - { name: QDRANT__SERVICE__API_KEY, value: $(QDRANT_API_KEY) }
            - { name: QDRANT__STORAGE__STORAGE_PATH, value: /data/storage }
            - { name: QDRANT__STORAGE__SNAPSHOTS_PATH, value: /data/snapshots }
            - { name: QDRANT_INIT_FILE_PATH, value: /data/initialized }
            - { name: QDRANT__TELEMETRY_DISABLED, value: 'true' }
          startupProbe: { httpGet: { path: /readyz, port: qdrant }, periodSeconds: 2, failureThreshold: 300 }
          readinessProbe: { httpGet: { path: /readyz, port: qdrant }, timeoutSeconds: 5 }
          livenessProbe: { httpGet: { path: /livez, port: qdrant }, periodSeconds: 30, timeoutSeconds: 5 }
          volumeMounts: [{ name: data, mountPath: /data }]
{{- end }}
