"""From a merged document to a kit and a program."""
