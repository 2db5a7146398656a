"""Numbers in, numbers out. Nothing here knows what a ledger is.

Results must be the same bytes on CPython 3.11 and in Pyodide. So floats are added with
`math.fsum`, never `sum`, squared with `x * x`, never `**`, and whatever passes through the C maths
library (`log`, `exp`, `erfc`) is rounded before it is reported or compared.
"""
