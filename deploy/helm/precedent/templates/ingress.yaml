{{- if .Values.ingress.enabled }}
{{- $name := include "precedent.name" . }}
{{- with .Values.ingress }}
{{- $hosts := list .webhooksHost .consoleHost | compact | uniq }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "precedent.metadata" (list $ "ingress") | nindent 2 }}
  annotations: {{ toJson .annotations }}
spec:
  {{- with .className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- with .tlsSecretName }}
  tls: [{ secretName: {{ quote . }}, hosts: {{ toJson $hosts }} }]
  {{- end }}
  rules:
    {{- range $hosts }}
    - host: {{ quote . }}
      http:
        paths:
          {{- if eq . $.Values.ingress.webhooksHost }}
          - { path: /webhooks, pathType: Prefix, backend: { service: { name: {{ $name }}-ingest, port: { name: http } } } }
          {{- end }}
          {{- if eq . $.Values.ingress.consoleHost }}
          - { path: /metrics, pathType: Prefix, backend: { service: { name: {{ $name }}-console, port: { name: closed } } } }
          - { path: /, pathType: Prefix, backend: { service: { name: {{ $name }}-console, port: { name: http } } } }
          {{- end }}
    {{- end }}
{{- end }}
{{- end }}
