"""The conformance suite: what an implementation is asked, and how its answers are marked."""
