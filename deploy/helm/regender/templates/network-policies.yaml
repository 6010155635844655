{{- if .Values.networkPolicy.enabled }}
{{- $front := dict "podSelector" (dict "matchLabels" (include "regender.selector" (list . "front") | fromYaml)) }}
{{- range $tier := splitList " " (include "regender.tiers" .) }}
{{- $this := list $ $tier }}
{{- $triton := eq $tier "triton" }}
{{- $callers := ternary (list $front) $.Values.networkPolicy.clients $triton }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "regender.metadata" $this | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "regender.selector" $this | nindent 6 }}
  # Triton may open no connections.
  policyTypes: [Ingress{{ if $triton }}, Egress{{ end }}]
  ingress:
    {{- range $port, $peers := dict "grpc" $callers "metrics" $.Values.networkPolicy.scrapers }}
    {{- /* A rule with no peers would admit everyone. */}}
    {{- if $peers }}
    - ports:
        - port: {{ $port }}
      from:
        {{- toYaml $peers | nindent 8 }}
    {{- end }}
    {{- end }}
{{- end }}
{{- end }}
