"""The model tier: one model class, run in this process or by Triton."""
