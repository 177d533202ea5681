"""Joins a table of nodes to a network, by where the ids match.

``table``      the table, from a file or from Python
``options``    what the user may say of the join
``spellings``  which cell means which node, and which nearly does
``keys``       what the nodes are known by: their ids, those of one side, or an attribute
``id_column``  which column holds the ids
``numbered``   tables without ids, whose rows are in the order of the nodes
``match``      each row's node, from all of those
``columns``    each node's values, from its rows
``crawled``    the same for a crawl, whose nodes become known one by one
"""
