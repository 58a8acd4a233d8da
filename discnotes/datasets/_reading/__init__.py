"""The steps of `read_csv`, in order: files, layout, parsing, columns, measurements, classes."""
