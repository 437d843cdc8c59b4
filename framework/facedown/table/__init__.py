"""What every front end shares: seats, bots, saves, undo, and what to show when."""
