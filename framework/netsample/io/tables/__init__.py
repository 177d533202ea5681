"""Tables, as people type and save them. Each decision about one has its own module:

``separators``  which character separates the fields
``dialect``     which rows are titles and comments, and where the data begins
``header``      whether the first row names the columns
``headings``    what the columns' names say
``columns``     what the table holds, going by its ``head`` and the evidence of the next four
``ends``        which columns are plainly an edge's ends
``matrix``      whether it is plainly a matrix, and of which nodes
``lists``       whether its rows plainly list neighbours
``weights``     which column holds the weights, and which mark is the decimal one
``watching``    what only the whole table shows: two kinds of node, or a header taken for an edge

Without such evidence a table is refused, with the option for each of its ``readings``.
"""
