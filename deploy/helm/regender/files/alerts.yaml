# Prometheus rules. They cover every deployment, told apart by the labels `namespace` and `job`.
groups:
  - name: regender
    rules:
      - alert: RegenderDown
        # Looking back an hour also catches replicas that have vanished.
        expr: |
          group by (namespace, job) (last_over_time(regender_ready[1h]))
          unless group by (namespace, job) (regender_ready == 1)
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No replica of {{ $labels.job }} is ready.

      - alert: RegenderMetricsMissing
        expr: absent(regender_ready)
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Prometheus scrapes no Regender server.

      - alert: RegenderReplicaNotReady
        expr: regender_ready == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} cannot run its models. Its log says why."

      - alert: RegenderModelTierUnstable
        expr: sum by (namespace, job) (increase(regender_recoveries_total[5m])) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: The model tier of {{ $labels.job }} keeps failing.

      - alert: RegenderCallsFailing
        expr: |
          sum by (namespace, job) (
            rate(regender_requests_total{code=~"INTERNAL|UNAVAILABLE|DEADLINE_EXCEEDED"}[5m])
          ) / sum by (namespace, job) (rate(regender_requests_total[5m])) > 0.05
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.job }} fails {{ $value | humanizePercentage }} of calls."

      - alert: RegenderInternalErrors
        # The series begins with its first error, which `increase` alone would miss.
        expr: |
          group by (namespace, job) (
            increase(regender_errors_total{reason="INTERNAL"}[10m]) > 0
            or (regender_errors_total{reason="INTERNAL"} unless regender_errors_total offset 10m)
          )
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.job }} has hit a bug. Its log says where."

      - alert: RegenderOverloaded
        expr: |
          sum by (namespace, job) (rate(regender_requests_total{code="RESOURCE_EXHAUSTED"}[5m]))
          / sum by (namespace, job) (rate(regender_requests_total[5m])) > 0.01
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.job }} refuses {{ $value | humanizePercentage }} of calls. Add replicas."

      - alert: RegenderSlow
        expr: |
          histogram_quantile(0.99, sum by (namespace, job, le) (
            rate(regender_request_seconds_bucket{method="Rewrite"}[5m])
          )) > 0.25
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The p99 of Rewrite on {{ $labels.job }} is {{ $value | humanizeDuration }}.

      - alert: RegenderWithholding
        expr: |
          sum by (namespace, job, lang) (rate(regender_items_total{status="withheld"}[15m]))
          / (sum by (namespace, job, lang) (rate(regender_items_total[15m])) > 0.1) > 0.2
        for: 30m
        labels: {severity: info}
        annotations:
          summary: "{{ $labels.job }} withholds {{ $value | humanizePercentage }} of items in {{ $labels.lang }}."
