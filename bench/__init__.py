"""Benchmarks that check their answers and print ratios to baselines from the same run."""
