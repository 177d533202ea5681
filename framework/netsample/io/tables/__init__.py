"""Tables, as people type and save them. Each decision about one has its own module:

``separators``  which character separates the fields
``dialect``     which rows are titles and comments, and where the data begins
``header``      whether the first row names the columns
``headings``    what the columns' names say, and whether the table is a survey
``matrix``      whether it is a matrix, and of which nodes
``lists``       whether its rows are lists of neighbours
``columns``     which columns hold an edge's ends and its weight
``ends``        whether other columns would do better as the ends
``numbers``     which mark is the decimal one
``watching``    what only the whole table shows: two kinds of node, or a header taken for an edge

Where the evidence leaves two readings, ``readings`` refuses the table and offers both.
"""
