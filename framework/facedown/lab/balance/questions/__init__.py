"""One module for each of a designer's questions. Each turns a study into findings."""
