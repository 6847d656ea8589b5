# Scaled up by hand, for restores and dead letters.
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "precedent.metadata" (list $ "admin") | nindent 2 }}
spec:
  replicas: 0
  selector:
    matchLabels:
      {{- include "precedent.selector" (list $ "admin") | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "precedent.selector" (list $ "admin") | nindent 8 }}
    spec:
      {{- include "precedent.adminPod" (list $ (list "sleep" "infinity")) | nindent 6 }}
{{- with .Values.backup.schedule }}
{{- $backUp := "precedent backup /backups/precedent-`date -u +%Y%m%dT%H%M%SZ`.backup" }}
{{- $dropOld := printf "find /backups -maxdepth 1 -name 'precedent-*.backup' -mtime +%d -delete" (int $.Values.backup.keepDays) }}
---
apiVersion: batch/v1
kind: CronJob
metadata:
  {{- include "precedent.metadata" (list $ "backup") | nindent 2 }}
spec:
  schedule: {{ quote . }}
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      backoffLimit: 2
      activeDeadlineSeconds: 21600
      template:
        metadata:
          labels:
            {{- include "precedent.selector" (list $ "backup") | nindent 12 }}
        spec:
          restartPolicy: Never
          {{- include "precedent.adminPod" (list $ (list "sh" "-c" (printf "%s && %s && precedent prune" $backUp $dropOld))) | nindent 10 }}
{{- end }}
