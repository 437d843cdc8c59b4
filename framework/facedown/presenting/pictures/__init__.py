"""The pictures and sounds that a page or a printed sheet shows."""
