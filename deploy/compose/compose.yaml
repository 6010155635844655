# One server with its models embedded. Add triton.yaml to run them on Triton.
name: regender

services:
  front:
    image: regender:0.1.0
    pull_policy: build
    build:
      context: ../..
      dockerfile: deploy/docker/front.Dockerfile
    ports:
      - 127.0.0.1:50051:50051
      - 127.0.0.1:9464:9464
    cpus: 2
    mem_limit: 1g
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: [no-new-privileges:true]
    stop_grace_period: 20s
    restart: unless-stopped
