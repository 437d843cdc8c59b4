"""What a bot learns about a ruleset from random games."""
