{{/* Leaves room for the longest suffix within the 52 characters of a CronJob or StatefulSet. */}}
{{- define "precedent.name" -}}
{{- ternary .Release.Name (printf "%s-precedent" .Release.Name) (contains "precedent" .Release.Name) | trunc 40 | trimSuffix "-" -}}
{{- end -}}

{{- define "precedent.ofRelease" -}}
app.kubernetes.io/name: precedent
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end -}}

{{/* This and most others take (list $ component). */}}
{{- define "precedent.selector" -}}
{{ include "precedent.ofRelease" (first .) }}
app.kubernetes.io/component: {{ last . }}
{{- end -}}

{{- define "precedent.metadata" -}}
{{- $ := first . -}}
name: {{ include "precedent.name" $ }}-{{ last . }}
namespace: {{ $.Release.Namespace | quote }}
labels:
  {{- include "precedent.selector" . | nindent 2 }}
  app.kubernetes.io/version: {{ $.Chart.AppVersion | quote }}
  app.kubernetes.io/managed-by: {{ $.Release.Service }}
{{- end -}}

{{/* A service's values over the defaults, with its `settings`, `secrets` and `stores` from files/settings.yaml. */}}
{{- define "precedent.service" -}}
{{- $ := first . -}}
{{- $file := $.Files.Get "files/settings.yaml" | fromYaml -}}
{{- $own := get $file.services (last .) -}}
{{- $service := mergeOverwrite (deepCopy $.Values.defaults) (deepCopy (get $.Values.services (last .) | default dict)) -}}
{{- $_ := set $service "name" (last .) -}}
{{- $_ := set $service "stores" $own.stores -}}
{{- range list "settings" "secrets" -}}
{{- $_ := set $service . (concat (get $file.everyService .) (get $own .)) -}}
{{- end -}}
{{- toYaml $service -}}
{{- end -}}

{{/* The names of the services, as a YAML list. With a store in place of "", of those that use it. */}}
{{- define "precedent.services" -}}
{{- $store := last . -}}
{{- range $name, $own := ((first .).Files.Get "files/settings.yaml" | fromYaml).services -}}
{{- if has $store (concat $own.stores (list "" "nats")) }}
- {{ $name }}
{{- end -}}
{{- end -}}
{{- end -}}
