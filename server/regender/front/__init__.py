"""The gRPC front: admits calls, batches them toward the model tier, and reports on itself."""
