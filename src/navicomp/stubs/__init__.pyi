# Generated from the request models by `python3 tasks.py reference`. Do not edit.
