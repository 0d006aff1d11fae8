"""The benchmark: `python3 tasks.py bench [SECTION ...]`."""
