"""The centralities of `rank`. Each is a metric, which adds the table ``ranking``."""
