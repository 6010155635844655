{{- range $tier := splitList " " (include "regender.tiers" .) }}
{{- $this := list $ $tier }}
{{- $scaling := (get $.Values $tier).autoscaling }}
{{- if $scaling.enabled }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  {{- include "regender.metadata" $this | nindent 2 }}
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: {{ include "regender.tierName" $this }}
  minReplicas: {{ $scaling.minReplicas }}
  maxReplicas: {{ $scaling.maxReplicas }}
  metrics:
    {{- if $scaling.metrics }}
    {{- toYaml $scaling.metrics | nindent 4 }}
    {{- else if and (eq $tier "triton") (eq $.Values.mode "triton-gpu") }}
    {{- fail "set triton.autoscaling.metrics: CPU use does not show the load on a GPU" }}
    {{- else }}
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: {{ $scaling.cpuTarget }}}
    {{- end }}
{{- end }}
{{- end }}
