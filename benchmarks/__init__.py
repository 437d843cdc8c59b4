"""Measurements. Run one with `python -m benchmarks.NAME`; see docs/performance.md."""
