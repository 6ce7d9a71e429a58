"""One module for each suite that `tools/dev bench` can run.

A suite's docstring describes it. Its `prepare(context)` does all the
compiling. Its `measure(context)` does the timing and returns blocks of
Markdown by name. A name that ends in `.svg` holds a chart instead.
"""
