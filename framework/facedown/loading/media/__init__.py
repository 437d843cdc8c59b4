"""The one way in for pictures and sounds, which leaves nothing private in them."""
