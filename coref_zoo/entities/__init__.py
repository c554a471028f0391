"""What mentions say of their entity: who it is, its names, gender, number and type."""
