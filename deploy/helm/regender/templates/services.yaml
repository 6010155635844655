{{- range $tier := splitList " " (include "regender.tiers" .) }}
{{- $this := list $ $tier }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "regender.metadata" $this | nindent 2 }}
spec:
  # Headless, so that a gRPC client sees every pod and balances its calls over them.
  clusterIP: None
  selector:
    {{- include "regender.selector" $this | nindent 4 }}
  ports:
    - name: grpc
      port: {{ ternary 8001 50051 (eq $tier "triton") }}
      targetPort: grpc
{{- end }}
