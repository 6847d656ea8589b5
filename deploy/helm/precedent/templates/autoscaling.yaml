{{- range $name := include "precedent.services" (list $ "") | fromYamlArray }}
{{- $service := include "precedent.service" (list $ $name) | fromYaml }}
{{- if $service.autoscaling.enabled }}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  {{- include "precedent.metadata" (list $ $name) | nindent 2 }}
spec:
  scaleTargetRef: { name: {{ include "precedent.name" $ }}-{{ $name }} }
  # Never none: the replicas report the queue, and answer requests.
  minReplicaCount: {{ max 1 $service.replicas }}
  maxReplicaCount: {{ $service.autoscaling.maxReplicas }}
  advanced:
    horizontalPodAutoscalerConfig:
      # An empty queue may only mean that every event is being worked on.
      behavior: { scaleDown: { stabilizationWindowSeconds: 600, policies: [{ type: Pods, value: 1, periodSeconds: 120 }] } }
  triggers:
    - type: prometheus
      metadata:
        serverAddress: {{ required "Autoscaling needs monitoring.prometheusUrl." $.Values.monitoring.prometheusUrl | quote }}
        # Every replica reports the same queues.
        query: 'sum(max by (subject) (precedent_queue_waiting{namespace="{{ $.Release.Namespace }}",service="{{ $name }}"}))'
        threshold: {{ $service.autoscaling.waitingPerReplica | quote }}
{{- end }}
{{- end }}
