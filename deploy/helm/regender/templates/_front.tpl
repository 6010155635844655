{{/* What is particular to the front's container. */}}
{{- define "regender.front.container" -}}
{{- $secrets := .Values.secrets -}}
{{- if and $secrets.clientCa (not $secrets.tls) }}
{{- fail "secrets.clientCa needs secrets.tls" }}
{{- end -}}
args:
  - serve
  - --host=0.0.0.0
  - --port=50051
  - --health-port=50052
  - --metrics-port=9464
  - --drain-delay={{ .Values.front.drainDelay }}
  - --grace={{ .Values.front.grace }}
  {{- if $secrets.tls }}
  - --tls-cert=/secrets/tls/tls.crt
  - --tls-key=/secrets/tls/tls.key
  {{- end }}
  {{- if $secrets.clientCa }}
  - --tls-client-ca=/secrets/client-ca/ca.crt
  {{- end }}
  {{- if $secrets.tokens }}
  - --token-file=/secrets/tokens/tokens
  {{- end }}
  {{- if ne .Values.mode "embedded" }}
  - --triton={{ include "regender.tierName" (list . "triton") }}.{{ .Release.Namespace }}.svc:8001
  {{- if $secrets.tritonTls }}
  - --triton-ca-file=/secrets/triton-tls/ca.crt
  - --triton-cert-file=/secrets/triton-tls/tls.crt
  - --triton-key-file=/secrets/triton-tls/tls.key
  {{- end }}
  {{- end }}
  {{- range .Values.front.args }}
  - {{ quote . }}
  {{- end }}
ports:
  - {name: grpc, containerPort: 50051}
  - {name: health, containerPort: 50052}
  - {name: metrics, containerPort: 9464}
# The kubelet has no certificate or token, so it asks the health port.
startupProbe:
  grpc: {port: 50052, service: liveness}
  periodSeconds: 2
  timeoutSeconds: 2
  failureThreshold: 60
# Restarting the front would not mend Triton, so only readiness depends on the models.
livenessProbe:
  grpc: {port: 50052, service: liveness}
  timeoutSeconds: 5
readinessProbe:
  grpc: {port: 50052}
  periodSeconds: 2
  timeoutSeconds: 2
resources:
  {{- toYaml .Values.front.resources | nindent 2 }}
{{- end }}
