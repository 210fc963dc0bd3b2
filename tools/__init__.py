"""Benchmarks, training and checks. Nothing here is shipped."""
