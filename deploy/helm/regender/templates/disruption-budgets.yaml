{{- range $tier := splitList " " (include "regender.tiers" .) }}
{{- $this := list $ $tier }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "regender.metadata" $this | nindent 2 }}
spec:
  maxUnavailable: {{ (get $.Values $tier).maxUnavailable }}
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "regender.selector" $this | nindent 6 }}
{{- end }}
