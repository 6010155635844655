"""The default engine: one pass of a small encoder says whose gender each word marks."""
