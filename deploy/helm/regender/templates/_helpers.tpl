{{/* The release's name, with room for a suffix. */}}
{{- define "regender.name" -}}
{{- $name := ternary .Release.Name (printf "%s-regender" .Release.Name) (contains "regender" .Release.Name) -}}
{{- $name | trunc 53 | trimSuffix "-" -}}
{{- end }}

{{- define "regender.tiers" -}}
front{{ if ne .Values.mode "embedded" }} triton{{ end }}
{{- end }}

{{- define "regender.releaseSelector" -}}
app.kubernetes.io/name: regender
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "regender.labels" -}}
{{ include "regender.releaseSelector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{/* The rest take a list: the root context, and "front" or "triton". */}}

{{- define "regender.tierName" -}}
{{ include "regender.name" (first .) }}{{ if eq (last .) "triton" }}-triton{{ end }}
{{- end }}

{{- define "regender.selector" -}}
{{ include "regender.releaseSelector" (first .) }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "regender.metadata" -}}
name: {{ include "regender.tierName" . }}
namespace: {{ (first .).Release.Namespace | quote }}
labels:
  {{- include "regender.labels" (first .) | nindent 2 }}
  app.kubernetes.io/component: {{ last . }}
{{- end }}
