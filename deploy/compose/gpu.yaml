# Goes on top of compose.yaml and triton.yaml. Needs NVIDIA's Container Toolkit.
services:
  triton:
    image: regender-triton-gpu:0.1.0
    build:
      target: gpu
    mem_limit: 12g
    deploy:
      resources:
        reservations:
          devices:
            - driver: nvidia
              count: 1
              capabilities: [gpu]
