"""The near-English in which a feature's rules are written: what can be said, how it is read, and how it is printed."""
