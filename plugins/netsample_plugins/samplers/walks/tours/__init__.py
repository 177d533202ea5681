"""The sampler ``tours``: it grows a ``core``, and then goes ``touring`` from its ``rim``."""
