"""``--sampled``: a graph that someone else cut from a network.

``part`` holds the graph and how it was made, and ``samples`` turns that into a weighted sample.
Where edges or nodes were kept at random, ``thinning`` scales counts up, and ``deconvolution`` finds
the true degrees.
"""
