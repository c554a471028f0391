"""Long documents: read in parts, whose chains are then joined by a cast of characters."""
