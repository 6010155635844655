# Unit tests for promtool. A check without `exp_alerts` expects silence. Job `well` never alerts.
rule_files: [../../deploy/helm/regender/files/alerts.yaml]
tests:
  - name: one replica breaks, and later both vanish
    interval: 1m
    input_series:
      - {series: 'regender_ready{job="r", instance="a"}', values: 1+0x20 stale}
      - {series: 'regender_ready{job="r", instance="b"}', values: 1+0x4 0+0x15 stale}
    alert_rule_test:
      - {alertname: RegenderReplicaNotReady, eval_time: 9m}
      - alertname: RegenderReplicaNotReady
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: warning, job: r, instance: b}
            exp_annotations: {summary: b cannot run its models. Its log says why.}
      - {alertname: RegenderDown, eval_time: 22m}
      - alertname: RegenderDown
        eval_time: 23m
        exp_alerts: &down
          - exp_labels: {severity: critical, job: r}
            exp_annotations: {summary: No replica of r is ready.}
      - {alertname: RegenderMetricsMissing, eval_time: 30m}
      - alertname: RegenderMetricsMissing
        eval_time: 36m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: Prometheus scrapes no Regender server.}

  - name: the model tier stays broken
    interval: 1m
    input_series:
      - {series: 'regender_ready{job="r"}', values: 0+0x20}
      - {series: 'regender_ready{job="well"}', values: 1+0x20}
      - {series: 'regender_recoveries_total{job="r"}', values: 0+5x20}
      - {series: 'regender_recoveries_total{job="well"}', values: 0+0x13 40+0x6}
    alert_rule_test:
      - {alertname: RegenderDown, eval_time: 2m, exp_alerts: *down}
      - alertname: RegenderModelTierUnstable
        eval_time: 17m
        exp_alerts:
          - exp_labels: {severity: warning, job: r}
            exp_annotations: {summary: The model tier of r keeps failing.}

  - name: calls fail or are refused
    interval: 1m
    input_series:
      - {series: 'regender_requests_total{job="r", code="OK"}', values: 0+70x20}
      - {series: 'regender_requests_total{job="r", code="UNAVAILABLE"}', values: 0+10x20}
      - {series: 'regender_requests_total{job="r", code="RESOURCE_EXHAUSTED"}', values: 0+20x20}
      - {series: 'regender_requests_total{job="well", code="OK"}', values: 0+500x20}
      - {series: 'regender_requests_total{job="well", code="INVALID_ARGUMENT"}', values: 0+500x20}
      - {series: 'regender_requests_total{job="well", code="RESOURCE_EXHAUSTED"}', values: 0+1x20}
    alert_rule_test:
      - alertname: RegenderCallsFailing
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: critical, job: r}
            exp_annotations: {summary: r fails 10% of calls.}
      - alertname: RegenderOverloaded
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning, job: r}
            exp_annotations: {summary: r refuses 20% of calls. Add replicas.}

  - name: the first internal error, and a second
    interval: 1m
    input_series:
      - {series: 'regender_errors_total{job="r", reason="INTERNAL"}', values: _x5 1+0x20 2+0x5}
      - {series: 'regender_errors_total{job="well", reason="OVERLOADED"}', values: 0+9x30}
    alert_rule_test:
      - alertname: RegenderInternalErrors
        eval_time: 6m
        exp_alerts: &bug
          - exp_labels: {severity: warning, job: r}
            exp_annotations: {summary: r has hit a bug. Its log says where.}
      - {alertname: RegenderInternalErrors, eval_time: 20m}
      - {alertname: RegenderInternalErrors, eval_time: 28m, exp_alerts: *bug}

  - name: single texts are slow
    interval: 1m
    input_series:
      - {series: 'regender_request_seconds_bucket{job="r", method="Rewrite", le="0.25"}', values: 0+98x20}
      - {series: 'regender_request_seconds_bucket{job="r", method="Rewrite", le="0.5"}', values: 0+100x20}
      - {series: 'regender_request_seconds_bucket{job="r", method="Rewrite", le="+Inf"}', values: 0+100x20}
      - {series: 'regender_request_seconds_bucket{job="well", method="RewriteBatch", le="1"}', values: 0+9x20}
      - {series: 'regender_request_seconds_bucket{job="well", method="RewriteBatch", le="+Inf"}', values: 0+9x20}
    alert_rule_test:
      - alertname: RegenderSlow
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning, job: r}
            exp_annotations: {summary: The p99 of Rewrite on r is 375ms.}

  - name: one language is withheld often, and another has too few items to tell
    interval: 1m
    input_series:
      - {series: 'regender_items_total{job="r", lang="sr", status="withheld"}', values: 0+30x50}
      - {series: 'regender_items_total{job="r", lang="sr", status="rewritten"}', values: 0+70x50}
      - {series: 'regender_items_total{job="r", lang="es", status="withheld"}', values: 0+1x50}
    alert_rule_test:
      - alertname: RegenderWithholding
        eval_time: 45m
        exp_alerts:
          - exp_labels: {severity: info, job: r, lang: sr}
            exp_annotations: {summary: r withholds 30% of items in sr.}
