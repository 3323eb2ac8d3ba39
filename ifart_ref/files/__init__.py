"""Read a table as people save it, and write it back with its clusters.

| Module | Its job |
|---|---|
| `source` | bytes to lines of text |
| `delimiters` | lines to rows of cells |
| `header` | the title, the header, and where the data begins |
| `cells` | the rows, gathered into columns |
| `numbers` | a column's cells to floats |
| `roles` | which columns are measurements |
| `totals` | a row that only sums up the others |
| `reader`, `writer` | the two public functions |
"""

from ifart_ref.files.reader import FileTable, read_table
from ifart_ref.files.writer import write_clusters

__all__ = ["FileTable", "read_table", "write_clusters"]
