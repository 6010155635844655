# Where the models run: embedded (in the front), triton-cpu or triton-gpu.
mode: embedded

image:
  # Holds regender, regender-triton-cpu and regender-triton-gpu. Required: they are not published.
  registry: ""
  # By default, the chart's appVersion. The front and Triton must come from one checkout.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# Names of Secrets that you create in the release's namespace.
secrets:
  # tls.crt and tls.key: the front serves TLS.
  tls: ""
  # ca.crt: the front demands client certificates signed by it.
  clientCa: ""
  # tokens, one on each line: the front demands one as a bearer token.
  tokens: ""
  # tls.crt, tls.key and ca.crt: mutual TLS between the front and Triton.
  tritonTls: ""

front:
  replicas: 2
  # The model threads follow the CPU limit.
  resources:
    requests: {cpu: 1, memory: 768Mi}
    limits: {cpu: 2, memory: 1Gi}
  autoscaling:
    enabled: false
    minReplicas: 2
    maxReplicas: 10
    # A percentage of the CPU request.
    cpuTarget: 70
    # HorizontalPodAutoscaler metrics, which replace cpuTarget.
    metrics: []
  # Seconds that a stopping pod keeps answering, while clients move away.
  drainDelay: 5
  # Seconds that open calls then have to finish.
  grace: 15
  # The disruption budget.
  maxUnavailable: 1
  rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  # More flags for `regender serve`, such as --max-items=200.
  args: []
  env: []
  volumes: []
  volumeMounts: []
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}

# Used in the two Triton modes. Keys shared with `front` mean the same.
triton:
  replicas: 2
  # In triton-cpu. Each model gets an instance for each CPU of the limit, at most 4.
  resources:
    requests: {cpu: 2, memory: 2Gi}
    limits: {cpu: 2, memory: 3Gi}
  # In triton-gpu.
  gpuResources:
    requests: {cpu: 4, memory: 8Gi}
    limits: {memory: 12Gi, nvidia.com/gpu: 1}
  runtimeClassName: ""
  autoscaling:
    enabled: false
    minReplicas: 2
    maxReplicas: 10
    cpuTarget: 70
    # Required in triton-gpu, where CPU use does not show the load.
    metrics: []
  # Fronts look Triton up again every 10 s, and cluster DNS may cache its answer for 30 s.
  drainDelay: 45
  grace: 15
  maxUnavailable: 1
  rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  # --threads, --model, or flags for tritonserver.
  args: []
  env: []
  volumes: []
  volumeMounts: []
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}

# Set runAsUser, runAsGroup and fsGroup to null where the cluster assigns them.
podSecurityContext:
  runAsNonRoot: true
  runAsUser: 1000
  runAsGroup: 1000
  fsGroup: 1000
  seccompProfile: {type: RuntimeDefault}

# Only the front may call Triton. The lists hold NetworkPolicy peers; an empty one admits nobody.
networkPolicy:
  enabled: true
  # Who may call the front: every pod in this namespace.
  clients:
    - podSelector: {}
  # Who may read the metrics.
  scrapers:
    - namespaceSelector:
        matchLabels: {kubernetes.io/metadata.name: monitoring}

monitoring:
  # These two need the Prometheus Operator.
  podMonitor: false
  alerts: false
  # The labels by which your Prometheus selects them.
  labels: {}
  # A ConfigMap for Grafana's dashboard sidecar.
  dashboard: false
