"""The loops that call the steps.

| Where | What |
|---|---|
| `paper` | The paper's method and its baseline. Start here. |
| `art_rows`, `fuzzy_art` | Fuzzy ART one row at a time, and its entry point |
| `ifart`, `vigilance_search`, `ward` | IFART, and how it reaches k |
| `starts/`, `swaps/`, `cluster` | Each start, each swap strategy, and any pair of them |
| `tuned/` | Faster loops that give the plain loops' answers |
| `tables`, `arguments` | The checks at the entrance |
| `space`, `assignment`, `clustering` | The state and the result of a k-medoids run |

They import NumPy and the standard library only, and neither print nor plot.
"""
