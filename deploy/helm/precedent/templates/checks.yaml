{{- /* What the schema cannot know, since it lies in the chart's files. */ -}}
{{- $permissions := .Files.Get "files/nats-permissions.yaml" | fromYaml -}}
{{- $known := list -}}
{{- range include "precedent.services" (list $ "") | fromYamlArray -}}
{{- $service := include "precedent.service" (list $ .) | fromYaml -}}
{{- $known = concat $known $service.settings -}}
{{- if $service.autoscaling.enabled -}}
{{- if not (get $permissions .).consumes -}}
{{- fail (printf "%s consumes no events, so it has no queue to scale on. Set services.%s.replicas." . .) -}}
{{- end -}}
{{- if lt (int $service.autoscaling.maxReplicas) (int $service.replicas) -}}
{{- fail (printf "services.%s.autoscaling.maxReplicas is less than its replicas. Raise it." .) -}}
{{- end -}}
{{- end -}}
{{- end -}}
{{- range keys .Values.settings -}}
{{- if not (has . $known) -}}
{{- fail (printf "No service takes settings.%s. See files/settings.yaml for those that they do, or use extraEnv." .) -}}
{{- end -}}
{{- end -}}
