"""A deck on paper: the registration sheet, and proxies."""
