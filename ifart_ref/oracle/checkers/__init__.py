"""The checkers: each follows an implementation's own decisions, and asks if they were legal."""
