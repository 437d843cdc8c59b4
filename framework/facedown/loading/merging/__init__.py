"""From many files to one document: finding, inheriting, patching and mixing."""
