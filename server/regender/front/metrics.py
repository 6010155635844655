"""Prometheus metrics. Every label comes from a fixed set."""

from prometheus_client import Counter, Gauge, Histogram

_SECONDS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)

REQUESTS = Counter("regender_requests_total", "Finished calls.", ["method", "code"])
REQUEST_SECONDS = Histogram(
    "regender_request_seconds",
    "Time to answer a call or a stream message.",
    ["method"],
    buckets=_SECONDS,
)
ITEMS = Counter("regender_items_total", "Answered items.", ["lang", "status"])
ERRORS = Counter("regender_errors_total", "Failed calls and items.", ["reason"])
STAGE_SECONDS = Histogram(
    "regender_stage_seconds",
    "Time in prepare, queue, model and finish.",
    ["stage"],
    buckets=_SECONDS,
)
QUEUE = Gauge("regender_queue_code_points", "Text admitted and not yet answered.", ["lane"])
BATCH_TOKENS = Histogram(
    "regender_batch_tokens", "Tokens in a model call.", buckets=[2**i for i in range(3, 14)]
)
BATCH_WINDOWS = Histogram(
    "regender_batch_windows", "Windows in a model call.", buckets=[2**i for i in range(8)]
)
STREAMS = Gauge("regender_streams", "Open streams.")
READY = Gauge("regender_ready", "1 while the server can answer.")
RECOVERIES = Counter("regender_recoveries_total", "Attempts to mend the model tier.")

PREPARE, WAIT, MODEL, FINISH = map(STAGE_SECONDS.labels, ("prepare", "queue", "model", "finish"))
