"""From a request and the facts of a source to a plan. Nothing here makes a query.

``plan`` chooses the stages, with ``scoring`` for the metrics and the hold-back, ``samplers`` for
the sampler, and ``limits`` for the budget.
"""
