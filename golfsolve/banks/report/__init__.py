"""A set of banks as a page, or as lists for a game or a spreadsheet."""
