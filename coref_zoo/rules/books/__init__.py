"""Rules for a long text, which a model has read in parts."""
