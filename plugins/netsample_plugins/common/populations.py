"""The nodes that a sample can describe. Estimators tell a crawl by its population."""

CONNECTED = "the nodes within reach of the start"
WITHIN_REACH = f"{CONNECTED}, except any part that hangs on too few edges for a walk to find"
NOT_HIDDEN = "all nodes, except any dense pocket that is too small for a uniform draw to hit"
WITH_NEIGHBORS = "nodes that have neighbours"
