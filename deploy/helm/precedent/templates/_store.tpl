{{/* A bundled store's Service, and its StatefulSet up to its container's own fields. Takes (list $ store port checksum). */}}
{{- define "precedent.store" -}}
{{- $ := first . -}}
{{- $name := index . 1 -}}
{{- $it := list $ $name -}}
{{- $store := get $.Values $name -}}
apiVersion: v1
kind: Service
metadata:
  {{- include "precedent.metadata" $it | nindent 2 }}
spec:
  selector:
    {{- include "precedent.selector" $it | nindent 4 }}
  ports: [{ name: {{ $name }}, port: {{ index . 2 }} }]
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  {{- include "precedent.metadata" $it | nindent 2 }}
spec:
  replicas: 1
  serviceName: {{ include "precedent.name" $ }}-{{ $name }}
  selector:
    matchLabels:
      {{- include "precedent.selector" $it | nindent 6 }}
  {{- with $store.storage }}
  volumeClaimTemplates:
    - metadata: { name: data }
      spec:
        {{- include "precedent.claim" . | nindent 8 }}
  {{- end }}
  template:
    metadata:
      labels:
        {{- include "precedent.selector" $it | nindent 8 }}
      {{- with last . }}
      annotations: { checksum/config: {{ quote . }} }
      {{- end }}
    spec:
      {{- include "precedent.podSecurity" $ | nindent 6 }}
      {{- include "precedent.placement" $.Values.defaults | nindent 6 }}
      containers:
        - name: {{ $name }}
          image: {{ $store.image | quote }}
          {{- include "precedent.containerSecurity" $ | nindent 10 }}
          ports: [{ name: {{ $name }}, containerPort: {{ index . 2 }} }]
          resources: {{ toJson $store.resources }}
{{- end -}}
