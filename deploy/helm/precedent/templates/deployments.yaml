{{- range $name := include "precedent.services" (list $ "") | fromYamlArray }}
{{- $it := list $ $name }}
{{- $service := include "precedent.service" $it | fromYaml }}
{{- $hasRoutes := has $name (list "ingest" "console") }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "precedent.metadata" $it | nindent 2 }}
spec:
  {{- if not $service.autoscaling.enabled }}
  replicas: {{ $service.replicas }}
  {{- end }}
  # A stopping review still asks the other services, so each must have a replica throughout.
  strategy: { type: RollingUpdate, rollingUpdate: { maxUnavailable: 0, maxSurge: 1 } }
  selector:
    matchLabels:
      {{- include "precedent.selector" $it | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "precedent.selector" $it | nindent 8 }}
      annotations: {{ toJson $service.podAnnotations }}
    spec:
      {{- include "precedent.podSecurity" $ | nindent 6 }}
      {{- include "precedent.placement" $service | nindent 6 }}
      terminationGracePeriodSeconds: {{ $service.graceSeconds }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "precedent.selector" $it | nindent 14 }}
      containers:
        - name: {{ $name }}
          {{- include "precedent.image" $ | nindent 10 }}
          args: [node, apps/{{ $name }}/dist/main.js]
          ports: [{ name: http, containerPort: 8080 }]
          env:
            {{- include "precedent.env" $it | nindent 12 }}
          resources: {{ toJson $service.resources }}
          startupProbe: { httpGet: { path: /healthz, port: http }, periodSeconds: 2, failureThreshold: 60 }
          readinessProbe: { httpGet: { path: /readyz, port: http }, periodSeconds: 5, timeoutSeconds: 4 }
          # Patient, since parsing a large change holds the event loop, and blind to NATS, which no restart mends.
          livenessProbe: { httpGet: { path: /healthz, port: http }, periodSeconds: 20, timeoutSeconds: 10, failureThreshold: 6 }
          {{- if $hasRoutes }}
          # The ingress goes on sending for a moment after the pod is told to stop.
          lifecycle: { preStop: { exec: { command: [sleep, '5'] } } }
          {{- end }}
          volumeMounts:
            - { name: data, mountPath: /data }
            - { name: tmp, mountPath: /tmp }
            {{- if eq $name "memory" }}
            - { name: models, mountPath: /models }
            {{- end }}
            {{- include "precedent.caMount" $ | nindent 12 }}
      volumes:
        - name: data
          {{- if ne $name "gateway" }}
          emptyDir: { sizeLimit: 1Gi }
          {{- else if $.Values.mirrors.storageClass }}
          ephemeral:
            volumeClaimTemplate:
              spec:
                {{- include "precedent.claim" (dict "size" (printf "%dGi" (int $.Values.mirrors.gigabytes)) "storageClass" $.Values.mirrors.storageClass) | nindent 16 }}
          {{- else }}
          emptyDir: { sizeLimit: {{ int $.Values.mirrors.gigabytes }}Gi }
          {{- end }}
        - { name: tmp, emptyDir: { sizeLimit: 1Gi } }
        {{- if eq $name "memory" }}
        - name: models
          {{- with $.Values.embeddingModel.existingClaim }}
          persistentVolumeClaim: { claimName: {{ quote . }} }
          {{- else }}
          emptyDir: { sizeLimit: 4Gi }
          {{- end }}
        {{- end }}
        {{- include "precedent.caVolume" $ | nindent 8 }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "precedent.metadata" $it | nindent 2 }}
spec:
  maxUnavailable: 1
  # When NATS is down no pod is ready, and that must not hold up a drain.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "precedent.selector" $it | nindent 6 }}
{{- if $hasRoutes }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "precedent.metadata" $it | nindent 2 }}
spec:
  selector:
    {{- include "precedent.selector" $it | nindent 4 }}
  ports:
    - { name: http, port: 80, targetPort: http }
    {{- if eq $name "console" }}
    # Nothing listens here. An Ingress cannot refuse a path, so it sends /metrics this way.
    - { name: closed, port: 9 }
    {{- end }}
{{- end }}
{{- end }}
