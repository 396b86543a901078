"""One module for each command, named after it.

Each has `run(arguments)`, which returns the exit code, or raises a `Fault` for the sysop to see as one line.
Their flags are in `door/arguments.py`. No command imports another.
"""
