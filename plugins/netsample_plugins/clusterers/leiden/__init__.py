"""The Leiden algorithm. ``passes`` alternates its phases: ``moving`` nodes and ``contracting``.

``streaming`` improves given communities with no memory for each edge, by moving nodes and by
clustering a ``summary`` of the graph. ``splitting`` prepares communities for a consensus.
"""
