"""One file: reading it, checking its layout, and writing it whole."""
