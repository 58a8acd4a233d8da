"""How often the report may see what is not there."""

ALPHA = 0.05  # for each verdict, and for flagging any row of a table of normal classes
