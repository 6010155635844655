{{- $registry := required "set image.registry to where you pushed the images" .Values.image.registry }}
{{- range $tier := splitList " " (include "regender.tiers" .) }}
{{- $this := list $ $tier }}
{{- $values := get $.Values $tier }}
{{- $triton := eq $tier "triton" }}
{{- $image := ternary (printf "regender-%s" $.Values.mode) "regender" $triton }}
{{- $secrets := dict }}
{{- range $key, $name := $.Values.secrets }}
{{- if and $name (ternary (ne $.Values.mode "embedded") (not $triton) (eq $key "tritonTls")) }}
{{- $_ := set $secrets (kebabcase $key) $name }}
{{- end }}
{{- end }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "regender.metadata" $this | nindent 2 }}
spec:
  {{- if not $values.autoscaling.enabled }}
  replicas: {{ $values.replicas }}
  {{- end }}
  strategy:
    rollingUpdate:
      {{- toYaml $values.rollingUpdate | nindent 6 }}
  selector:
    matchLabels:
      {{- include "regender.selector" $this | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "regender.selector" $this | nindent 8 }}
      {{- with $values.podAnnotations }}
      annotations:
        {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      automountServiceAccountToken: false
      # Service links would set REGENDER_PORT and the like, which the server reads as settings.
      enableServiceLinks: false
      terminationGracePeriodSeconds: {{ add $values.drainDelay $values.grace 5 }}
      securityContext:
        {{- toYaml $.Values.podSecurityContext | nindent 8 }}
      {{- with $.Values.image.pullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - name: {{ quote . }}
        {{- end }}
      {{- end }}
      {{- range $key, $value := pick $values "affinity" "nodeSelector" "runtimeClassName" "tolerations" }}
      {{- if $value }}
      {{- toYaml (dict $key $value) | nindent 6 }}
      {{- end }}
      {{- end }}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "regender.selector" $this | nindent 14 }}
      containers:
        - name: {{ $tier }}
          image: {{ trimSuffix "/" $registry }}/{{ $image }}:{{ $.Values.image.tag | default $.Chart.AppVersion }}
          imagePullPolicy: {{ $.Values.image.pullPolicy }}
          {{- include (printf "regender.%s.container" $tier) $ | nindent 10 }}
          {{- with $values.env }}
          env:
            {{- toYaml . | nindent 12 }}
          {{- end }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            {{- if $triton }}
            - {name: shm, mountPath: /dev/shm}
            {{- end }}
            {{- range $volume, $_ := $secrets }}
            - {name: {{ $volume }}, mountPath: /secrets/{{ $volume }}, readOnly: true}
            {{- end }}
            {{- with $values.volumeMounts }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: 256Mi}
        {{- if $triton }}
        - name: shm
          emptyDir: {medium: Memory, sizeLimit: 1Gi}
        {{- end }}
        {{- range $volume, $name := $secrets }}
        - name: {{ $volume }}
          secret: {secretName: {{ quote $name }}}
        {{- end }}
        {{- with $values.volumes }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
{{- end }}
