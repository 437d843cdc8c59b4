"""The pieces of the reader of workbooks. `files.workbook` is the way in."""
