"""The community around given nodes: ``sweep`` finds it, and ``members`` shows it."""
