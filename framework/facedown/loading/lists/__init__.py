"""Reads word lists and sheets: as text, as Anki and Quizlet export them, and as workbooks."""
