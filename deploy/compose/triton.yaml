# Goes on top of compose.yaml. Triton is on a network that only the front joins.
services:
  front:
    environment:
      REGENDER_TRITON: triton:8001
    networks: [default, models]
    depends_on:
      triton:
        condition: service_healthy

  triton:
    image: regender-triton-cpu:0.1.0
    pull_policy: build
    build:
      context: ../..
      dockerfile: deploy/docker/triton.Dockerfile
      target: cpu
    command: [--grpc-address=0.0.0.0, --exit-timeout-secs=15]
    networks: [models]
    cpus: 2
    mem_limit: 3g
    shm_size: 1g
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: [no-new-privileges:true]
    stop_grace_period: 20s
    restart: unless-stopped

networks:
  models:
    internal: true
