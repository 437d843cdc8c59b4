"""`pack`, `install` and `uninstall`."""
