"""One module an area. Each has a docstring and `run(bench: Bench) -> None`.

A module with `LONG = True` runs only when it is named.
"""
