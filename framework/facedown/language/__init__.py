"""The grammar of rules: how words are declared, read from YAML nodes and linked into a program."""
