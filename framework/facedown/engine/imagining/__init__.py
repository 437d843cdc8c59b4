"""What a seat can work out from that, and whole games that agree with it."""
