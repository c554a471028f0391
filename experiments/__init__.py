"""The experiments of the two papers, as resumable scripts. Run them from a clone."""
