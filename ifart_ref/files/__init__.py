"""Read a table as people save it, and write it back with its clusters."""

# A file passes through the modules in this order:
#
#   source        bytes to lines of text
#   delimiters    lines to rows of cells
#   header        the title, the header, and where the data begins
#   cells         the rows, gathered into columns
#   measurements  the columns to use (judged by `roles`), as floats (read by `numbers`)
#   totals        a last row that only sums up the others

from ifart_ref.files.reader import read_table
from ifart_ref.files.table import FileTable
from ifart_ref.files.writer import write_clusters

__all__ = ["FileTable", "read_table", "write_clusters"]
