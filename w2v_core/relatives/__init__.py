"""Worked examples for the Relatives page: a corner of the table of counts, and words to spell."""
