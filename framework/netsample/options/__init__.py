"""Each job's options, declared once. Nothing here imports numpy, so that ``--help`` is quick."""
