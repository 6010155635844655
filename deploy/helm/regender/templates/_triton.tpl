{{/* What is particular to Triton's container. */}}
{{- define "regender.triton.container" -}}
{{- $gpu := eq .Values.mode "triton-gpu" -}}
args:
  - --grpc-address=0.0.0.0
  - --metrics-address=0.0.0.0
  # Fronts then look up new replicas, and leave those that are stopping.
  - --grpc-max-connection-age=10000
  - --exit-timeout-secs={{ .Values.triton.grace }}
  {{- if $gpu }}
  - --model-config-name=gpu
  {{- end }}
  {{- if .Values.secrets.tritonTls }}
  - --grpc-use-ssl=true
  - --grpc-use-ssl-mutual=true
  - --grpc-root-cert=/secrets/triton-tls/ca.crt
  - --grpc-server-cert=/secrets/triton-tls/tls.crt
  - --grpc-server-key=/secrets/triton-tls/tls.key
  {{- end }}
  {{- range .Values.triton.args }}
  - {{ quote . }}
  {{- end }}
ports:
  - {name: grpc, containerPort: 8001}
  - {name: metrics, containerPort: 8002}
# The HTTP port can load models, so it stays on loopback and the probes run inside.
startupProbe:
  exec: &ready
    command: [curl, --fail, --silent, --noproxy, "*", "http://127.0.0.1:8000/v2/health/ready"]
  periodSeconds: 2
  timeoutSeconds: 2
  failureThreshold: 150
readinessProbe:
  exec: *ready
  periodSeconds: 5
  timeoutSeconds: 5
# Fronts cannot reload the models of a pod that has left the Service, so it is restarted.
livenessProbe:
  exec: *ready
  timeoutSeconds: 5
  failureThreshold: 6
lifecycle:
  preStop:
    exec:
      command: [sleep, {{ quote .Values.triton.drainDelay }}]
resources:
  {{- toYaml (ternary .Values.triton.gpuResources .Values.triton.resources $gpu) | nindent 2 }}
{{- end }}
