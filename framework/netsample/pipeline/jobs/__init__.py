"""The Python function of each job, with the defaults that are its own."""
