"""The project's tools. Run one from the top folder as `python3 -m tools.NAME`; the Makefile shows how."""
