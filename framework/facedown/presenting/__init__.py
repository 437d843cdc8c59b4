"""What screens and pages show: moments, their story, looks and the rulebook."""
