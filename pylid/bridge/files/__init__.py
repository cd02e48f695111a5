"""A file, labelled a batch at a time and then browsed, corrected, counted and saved.

The results stay here. The page asks for one screenful of rows, so its work does not grow with
the file.
"""
