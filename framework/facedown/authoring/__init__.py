"""What an author uses: `check`, scenarios and `new`."""
