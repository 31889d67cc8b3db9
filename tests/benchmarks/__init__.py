"""Run by hand: `python -m tests.benchmarks`. docs/performance.md holds the figures."""
