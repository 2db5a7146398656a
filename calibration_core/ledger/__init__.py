"""Bytes or text -> Table -> Ledger. Nothing is guessed, and every row is accounted for."""
