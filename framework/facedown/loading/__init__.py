"""From plugins and YAML files to a checked, compiled ruleset."""
