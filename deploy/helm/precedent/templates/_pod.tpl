{{/* The restricted profile. No pod talks to the Kubernetes API. */}}
{{- define "precedent.podSecurity" -}}
automountServiceAccountToken: false
enableServiceLinks: false
securityContext:
  runAsNonRoot: true
  runAsUser: 1000
  runAsGroup: 1000
  fsGroup: 1000
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile: { type: RuntimeDefault }
{{- with .Values.image.pullSecrets }}
imagePullSecrets:
  {{- range . }}
  - name: {{ . | quote }}
  {{- end }}
{{- end }}
{{- end -}}

{{- define "precedent.containerSecurity" -}}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: { drop: [ALL] }
{{- end -}}

{{- define "precedent.image" -}}
{{- with .Values.image -}}
image: "{{ .repository }}{{ if .digest }}@{{ .digest }}{{ else }}:{{ .tag | default $.Chart.AppVersion }}{{ end }}"
imagePullPolicy: {{ .pullPolicy }}
{{- end }}
{{ include "precedent.containerSecurity" . }}
{{- end -}}

{{/* Takes `defaults`, or a service's values. */}}
{{- define "precedent.placement" -}}
nodeSelector: {{ toJson .nodeSelector }}
tolerations: {{ toJson .tolerations }}
affinity: {{ toJson .affinity }}
{{- end -}}

{{- define "precedent.claim" -}}
accessModes: [ReadWriteOnce]
resources: { requests: { storage: {{ .size }} } }
{{- with .storageClass }}
storageClassName: {{ . | quote }}
{{- end }}
{{- end -}}

{{- define "precedent.caMount" -}}
{{- if .Values.caConfigMap -}}
- { name: ca, mountPath: /etc/precedent/ca, readOnly: true }
{{- end -}}
{{- end -}}

{{- define "precedent.caVolume" -}}
{{- with .Values.caConfigMap -}}
- { name: ca, configMap: { name: {{ quote . }} } }
{{- end -}}
{{- end -}}

{{/* The command line, as NATS's admin. Takes (list $ args). */}}
{{- define "precedent.adminPod" -}}
{{- $ := first . -}}
{{ include "precedent.podSecurity" $ }}
{{ include "precedent.placement" $.Values.defaults }}
containers:
  - name: admin
    {{- include "precedent.image" $ | nindent 4 }}
    args: {{ toJson (last .) }}
    env:
      {{- include "precedent.natsEnv" (list $ "admin") | nindent 6 }}
      {{- with $.Values.settings.PRECEDENT_RETENTION_DAYS }}
      - { name: PRECEDENT_RETENTION_DAYS, value: {{ quote . }} }
      {{- end }}
    resources: {{ toJson $.Values.defaults.resources }}
    volumeMounts:
      - { name: data, mountPath: /data }
      - { name: tmp, mountPath: /tmp }
      - { name: backups, mountPath: /backups }
      {{- include "precedent.caMount" $ | nindent 6 }}
volumes:
  - { name: data, emptyDir: {} }
  - { name: tmp, emptyDir: {} }
  {{- with $.Values.backup.existingClaim }}
  - { name: backups, persistentVolumeClaim: { claimName: {{ quote . }} } }
  {{- else }}
  - { name: backups, emptyDir: {} }
  {{- end }}
  {{- include "precedent.caVolume" $ | nindent 2 }}
{{- end -}}
