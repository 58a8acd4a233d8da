"""The steps of `read_csv`: see the layout, parse the table, read its cells, choose its columns."""
